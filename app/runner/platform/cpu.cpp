// The runner on the CPU engine.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "base/shared_library.hpp"
#include "base/units.hpp"
#include "cpu/engine.hpp"
#include "cpu/runtime/mapping.hpp"
#include "runner/platform/platform.hpp"

namespace hiplab::runner {
namespace {

using Cause = cpu::Trap::Cause;

std::string describe_access(const cpu::Fault& fault, const protocol::Problem& problem,
                            const std::vector<void*>& addresses) {
    const cpu::Trap& trap = fault.where.trap;
    const char* verb = trap.cause == Cause::Write ? "writes" : trap.cause == Cause::Read ? "reads" : "touches";
    const auto is_near = [&](const void* start) {
        return std::abs(static_cast<std::int64_t>(trap.address - reinterpret_cast<std::uintptr_t>(start))) <
               static_cast<std::int64_t>(cpu::gap_size());
    };
    if (const auto found = std::ranges::find_if(addresses, is_near); found != addresses.end()) {
        const protocol::Buffer& buffer = problem.buffers[static_cast<std::size_t>(found - addresses.begin())];
        const auto offset = static_cast<std::int64_t>(trap.address - reinterpret_cast<std::uintptr_t>(*found));
        return fmt::format("{0} {1}[{2}], but {1} has {3}. Check the index, and the guard before it.", verb,
                           buffer.name, offset / static_cast<std::int64_t>(size_of(buffer.type)),
                           format_count(buffer.elements(), "element"));
    }
    switch (fault.where.near) {
        case cpu::GridFault::Near::Shared:
            return fmt::format("{} outside its block's shared memory. Check the index.", verb);
        case cpu::GridFault::Near::Private:
            return fmt::format("{} outside an array of its own. Check the index.", verb);
        default: break;
    }
    return fmt::format(
        "{} address {:#x}, which is in no buffer. Check the pointer and the index, and that any recursion "
        "ends.",
        verb, trap.address);
}

}  // namespace

std::string platform::sdk() { return "LLVM 19"; }
std::string platform::explain_absence(hipError_t error) { return hipGetErrorString(error); }
std::string platform::architecture(const hipDeviceProp_t& properties) { return properties.gcnArchName; }
void platform::describe_unit(const hipDeviceProp_t& /*properties*/, protocol::DeviceInfo& /*info*/) {}
std::uint64_t platform::axis_thread_limit() { return UINT32_MAX; }
std::vector<std::string> platform::compile_options(const std::string& /*architecture*/) { return {}; }
std::string platform::prepare_source(std::string& /*source*/) { return {}; }
std::string platform::host_compiler() { return cpu::clang_path(); }

platform::Gemm platform::load_gemm() {
    using Sgemm =
        void(int order, int transpose_a, int transpose_b, int m, int n, int k, float alpha, const float* a,
             int a_stride, const float* b, int b_stride, float beta, float* c, int c_stride);
    constexpr int row_major = 101, no_transpose = 111;
    // Left alone, OpenBLAS's threads spin for a tenth of a second after a call, and slow the next kernel.
    setenv("OPENBLAS_THREAD_TIMEOUT", "16", 0);
    const auto library = std::make_shared<SharedLibrary>(std::vector<std::string>{"libopenblas.so.0"});
    return [library, sgemm = library->function<Sgemm>("cblas_sgemm")](const float* a, const float* b, float* c,
                                                                      int n) {
        sgemm(row_major, no_transpose, no_transpose, n, n, n, 1, a, n, b, n, 0, c, n);
    };
}

void extension::configure(const protocol::LaunchOptions& options, const ProgressListener& listener) {
    cpu::settings().wavefront = options.wavefront;
    cpu::settings().on_progress = listener;
}

std::optional<protocol::Finding> extension::explain_fault(const protocol::Problem& problem,
                                                          const std::vector<void*>& addresses) {
    const std::optional<cpu::Fault>& fault = cpu::last_fault();
    if (!fault) return std::nullopt;
    std::string deed;
    switch (fault->where.trap.cause) {
        case Cause::Assertion: deed = fmt::format("fails the assertion `{}`.", fault->condition); break;
        case Cause::Misaligned:
            deed = "uses a pointer that is misaligned for its type, or is no address at all.";
            break;
        case Cause::Stopped:
            deed =
                "stops: it calls abort, or does something that C++ leaves undefined, such as leaving a "
                "function "
                "without returning its value.";
            break;
        default: deed = describe_access(*fault, problem, addresses);
    }
    const cpu::Index block = fault->where.block_idx;
    const std::string name = block.z != 0   ? fmt::format("({}, {}, {})", block.x, block.y, block.z)
                             : block.y != 0 ? fmt::format("({}, {})", block.x, block.y)
                                            : std::to_string(block.x);
    return protocol::Finding{protocol::FindingKind::Fault, fault->line,
                             fmt::format("A thread of block {} {}", name, deed)};
}

}  // namespace hiplab::runner
