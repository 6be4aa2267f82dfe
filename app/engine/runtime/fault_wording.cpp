// Says why a kernel was stopped.
#include <fmt/core.h>

#include <algorithm>

#include "base/units.hpp"
#include "engine/engine.hpp"
#include "engine/runtime/mapping.hpp"

namespace hiplab::engine {
namespace {

using Cause = Trap::Cause;

std::string describe_access(const Fault& fault, const std::vector<NamedBuffer>& buffers) {
    const Trap& trap = fault.where.trap;
    const char* verb = trap.cause == Cause::Write ? "writes" : trap.cause == Cause::Read ? "reads" : "touches";
    const auto is_near = [&](const void* start) {
        return std::abs(static_cast<std::int64_t>(trap.address - reinterpret_cast<std::uintptr_t>(start))) <
               static_cast<std::int64_t>(gap_size());
    };
    if (const auto found = std::ranges::find_if(buffers, is_near, &NamedBuffer::start);
        found != buffers.end()) {
        const auto offset =
            static_cast<std::int64_t>(trap.address - reinterpret_cast<std::uintptr_t>(found->start));
        return fmt::format("{0} {1}[{2}], but {1} has {3}. Check the index, and the guard before it.", verb,
                           found->name, offset / static_cast<std::int64_t>(found->element_bytes),
                           format_count(found->bytes / found->element_bytes, "element"));
    }
    switch (fault.where.near) {
        case GridFault::Near::Shared:
            return fmt::format("{} outside its block's shared memory. Check the index.", verb);
        case GridFault::Near::Private:
            return fmt::format("{} outside an array of its own. Check the index.", verb);
        default: break;
    }
    return fmt::format(
        "{} address {:#x}, which is in no buffer. Check the pointer and the index, and that any recursion "
        "ends.",
        verb, trap.address);
}

}  // namespace

protocol::Finding explain_fault(const Fault& fault, const std::vector<NamedBuffer>& buffers) {
    std::string deed;
    switch (fault.where.trap.cause) {
        case Cause::Assertion: deed = fmt::format("fails the assertion `{}`.", fault.condition); break;
        case Cause::Misaligned:
            deed = "uses a pointer that is misaligned for its type, or is no address at all.";
            break;
        case Cause::Stopped:
            deed =
                "stops: it calls abort, or does something that C++ leaves undefined, such as leaving a "
                "function "
                "without returning its value.";
            break;
        default: deed = describe_access(fault, buffers);
    }
    const Index block = fault.where.block_idx;
    const std::string name = block.z != 0   ? fmt::format("({}, {}, {})", block.x, block.y, block.z)
                             : block.y != 0 ? fmt::format("({}, {})", block.x, block.y)
                                            : std::to_string(block.x);
    return protocol::Finding{protocol::FindingKind::Fault, fault.line,
                             fmt::format("A thread of block {} {}", name, deed)};
}

}  // namespace hiplab::engine
