#include "lab/report/metrics.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/units.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::lab {

std::vector<Figure> list_figures(const protocol::Counts& counts, std::uint32_t wavefront) {
    const auto count = [](const char* name, const char* meaning, double value) {
        return Figure{name, meaning, value,
                      format_count(static_cast<std::uint64_t>(std::min(std::round(value), 1e19)))};
    };
    const auto share = [](const char* name, const char* meaning, double part, double whole) {
        return whole == 0 ? Figure{name, meaning, 0, "none"}
                          : Figure{name, meaning, part / whole, fmt::format("{:.0f}%", 100 * part / whole)};
    };
    const double per_request = counts.global_sectors() / std::max(1.0, counts.global_requests());
    return {
        count("Global requests", "One wavefront running one read or write of device memory is one request.",
              counts.global_requests()),
        count("Load sectors",
              "Memory is fetched in 32-byte pieces called sectors. This counts those that each read touches.",
              counts.load_sectors),
        count("Store sectors", "The 32-byte pieces that each write touches.", counts.store_sectors),
        {"Sectors a request",
         "The fewer the better. 32 neighbouring floats are 4 sectors; 32 scattered ones are 32.", per_request,
         format_figure(per_request)},
        share("Useful bytes",
              "Of the bytes in the sectors that were moved, the share that some lane asked for.",
              counts.useful_bytes, counts.global_sectors() * protocol::sector_bytes),
        count("Shared requests", "One wavefront running one read or write of shared memory.",
              counts.shared_requests),
        count("Bank conflicts",
              "Shared memory has 32 banks. Lanes that want different words of one bank need extra passes, "
              "which this counts.",
              counts.bank_conflicts),
        count("Divergent branches",
              "Times that a wavefront's lanes went both ways at a branch, so that it had to run both.",
              counts.divergent_branches),
        share("Active lanes", "The share of a wavefront's lanes that take part in an instruction, on average.",
              counts.active_lanes, counts.instructions * wavefront),
        count("Atomics", "Updates that no other thread can interrupt, one for each lane.", counts.atomics),
        count("Atomic collisions",
              "Lanes whose atomic went to the same address as another lane's in the same request.",
              counts.atomic_collisions),
        count("Float operations", "Additions, multiplications, divisions and maths calls, one for each lane.",
              counts.flops),
        count("Integer operations", "Arithmetic on whole numbers, indices included, one for each lane.",
              counts.integer_operations),
    };
}

std::string describe_counting(const protocol::Profile& profile) {
    const std::string blocks = format_count(profile.blocks, "block");
    return fmt::format(
        "{}, with wavefronts of {}.{}",
        profile.is_exact()
            ? "Counted exactly, over the grid's " + blocks
            : fmt::format("Scaled up from a sample of {} of {}{}", format_count(profile.blocks_counted), blocks,
                          profile.skips_turns ? ", and of the turns of long loops" : ""),
        profile.wavefront,
        profile.misses_recursion
            ? " What a recursive function does, or one called through a pointer, is left out."
            : "");
}

std::string describe_estimate(const estimate::Gpu& gpu, double milliseconds) {
    return "≈ " + format_milliseconds(milliseconds) + " on " + gpu.label();
}

std::string describe_accuracy(const estimate::Gpu& gpu) {
    return fmt::format("Estimated for {}{}; the median error on an H100 is {:.0f}%.", gpu.name,
                       gpu.calibrated ? "" : " from published figures, not calibrated",
                       100 * estimate::median_error());
}

KernelTime leading_time(const Result& result) {
    // A whole program is not timed, and its work is its own affair.
    if (result.program && result.estimate && result.estimate->kernel_ms > 0)
        return {result.estimate->kernel_ms, "≈ " + format_milliseconds(result.estimate->kernel_ms)};
    if (!result.timings.kernel) return {};
    if (result.request.device.is_gpu())
        return {result.timings.kernel->median, format_milliseconds(result.timings.kernel->median),
                describe_rate(result)};
    if (!result.estimate) return {};
    const double milliseconds = result.estimate->kernel_ms;
    const std::string rate = result.plan.flops > 0
                                 ? format_figure(result.plan.flops / milliseconds / 1e6) + " GFLOP/s"
                                 : format_figure(result.plan.bytes / milliseconds / 1e6) + " GB/s";
    return {milliseconds, "≈ " + format_milliseconds(milliseconds), result.is_correct() ? "≈ " + rate : ""};
}

std::pair<const char*, const char*> describe_limit(estimate::Limit limit) {
    using estimate::Limit;
    switch (limit) {
        case Limit::Launch:
            return {"Launch", "What any launch costs, even of an empty kernel. It comes on top of the rest."};
        case Limit::BlockStarts:
            return {"Starting blocks", "The GPU hands out blocks one at a time, at a fixed rate."};
        case Limit::Requests:
            return {"Memory requests",
                    "A compute unit serves one 128-byte line, or one pass through shared memory, at a time."};
        case Limit::SharedMemory:
            return {"Shared memory",
                    "A compute unit serves one pass through shared memory, or one 128-byte line, at a time."};
        case Limit::Cache:
            return {"Cache", "Moving sectors between the compute units and the cache that they share."};
        case Limit::DeviceMemory: return {"Device memory", "Moving what the cache does not hold."};
        case Limit::Instructions:
            return {"Instructions",
                    "Running the kernel's instructions. Each takes as long for one active lane as for all."};
        case Limit::Atomics: return {"Atomics", "Atomic updates of one address take turns."};
        case Limit::Latency:
            return {"Waiting",
                    "Each wavefront waits for its loads. Only other wavefronts on the same compute unit can "
                    "fill that time."};
        case Limit::SmallGrid: return {"Small grid", "There are too few blocks to fill the GPU."};
        case Limit::Library: break;
    }
    return {"Library", "From the library's measured rate at this size."};
}

}  // namespace hiplab::lab
