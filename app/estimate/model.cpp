#include "estimate/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/units.hpp"

namespace hiplab::estimate {
namespace {

using protocol::Counts;
using protocol::Demand;
using protocol::sector_bytes;

// The model's own constants, fitted on the launches in tests/bench/estimates that are marked "fit".

// Limits overlap, but not perfectly: the time is this norm of the terms, a little more than the largest.
constexpr double overlap = 7;
// The chip takes up to this many cache latencies to fill at the start and to empty at the end.
constexpr double ramp_latencies = 18;
// A wavefront that runs alone spends this many multiply-add latencies on a typical instruction, on each line or
// pass of an access, and on a barrier.
constexpr double instruction_latencies = 0.35, access_latencies = 2.6, barrier_latencies = 5;
// A load of what the block has loaded already takes this share of the cache's latency.
constexpr double near_latency_share = 0.04;
// A block keeps its place for this many cache latencies besides its own work, to be set up and to finish its
// stores.
constexpr double block_overhead_latencies = 2.5;
// The engine's guess at a kernel's instructions runs a little high.
constexpr double instruction_cost = 0.82;
// A stored sector costs the cache this many loaded ones, and its compute unit this many passes.
constexpr double store_cost = 2, store_passes = 1.65;
// A lone sector costs device memory this many in a row.
constexpr double lone_sector_cost = 3;

double round_up(double amount, double unit) { return std::ceil(amount / unit) * unit; }

double sum_over(const Demand& demand, const auto& part) {
    double sum = 0;
    for (const protocol::Traffic& traffic : demand.traffic) sum += part(traffic);
    return sum;
}

// Blocks run in order, so a block finds in the cache what the one before it fetched. It also finds what the row
// before it fetched, if a whole row's data fits there.
double find_memory_bytes(const Gpu& gpu, const Demand& demand, protocol::Dim3 grid, double resident_blocks) {
    const auto touched = [](const protocol::Traffic& traffic) {
        return std::min(traffic.bytes, traffic.in_block * sector_bytes);
    };
    // Launches are timed in a row, so data that fits in the cache is there already.
    const double missing = std::clamp((sum_over(demand, touched) / gpu.cache_bytes - 0.5) / 0.7, 0.0, 1.0);
    const double row_bytes =
        sum_over(demand, [](const protocol::Traffic& traffic) { return traffic.new_in_row; }) * sector_bytes /
        grid.y / grid.z;
    const double rows_at_once = std::max(1.0, resident_blocks / grid.x);
    return missing * sum_over(demand, [&](const protocol::Traffic& traffic) {
               const double again = row_bytes > gpu.cache_bytes / 2
                                        ? (traffic.new_in_row - traffic.new_in_grid) / rows_at_once
                                        : 0;
               const double bytes = std::max(touched(traffic), (traffic.new_in_grid + again) * sector_bytes);
               // A sector that is written a part at a time must be read back each time.
               return traffic.written ? 2 * bytes - touched(traffic) : bytes;
           });
}

// How long one block takes if it has a compute unit to itself, in nanoseconds.
double block_latency(const Gpu& gpu, const Counts& block, double wavefronts, double wait_ns) {
    const double instructions = block.instructions * instruction_latencies +
                                (block.cache_lines + block.shared_passes) * access_latencies +
                                block.barriers * barrier_latencies;
    return block_overhead_latencies * gpu.cache_latency_ns +
           (block.memory_waits * wait_ns + instructions * gpu.instruction_latency_ns) / wavefronts;
}

// The mean wait for a load, which is as slow as the furthest of its sectors.
double find_wait_ns(const Gpu& gpu, const Demand& demand, double memory_bytes) {
    const double waits = std::max(1.0, demand.profile.total.memory_waits);
    const double beyond_unit = std::min(1.0, demand.far_waits / waits),
                 beyond_cache = std::min(beyond_unit, memory_bytes / sector_bytes / waits);
    return std::lerp(near_latency_share, 1.0, beyond_unit) * gpu.cache_latency_ns +
           beyond_cache * std::max(0.0, gpu.memory_latency_ns - gpu.cache_latency_ns);
}

// Device memory is slow to serve lone sectors, which is how data that is fetched again tends to be asked for.
double find_memory_ns(const Gpu& gpu, const Demand& demand, double bytes) {
    const Counts& counts = demand.profile.total;
    const double sectors_per_line = std::clamp(
        (counts.global_sectors() + counts.atomic_sectors) / std::max(1.0, counts.cache_lines), 1.0, 4.0);
    const double again =
        std::max(0.0, bytes - sum_over(demand, [](const protocol::Traffic& traffic) { return traffic.bytes; }));
    return (bytes + again * (lone_sector_cost - 1) * (4 - sectors_per_line) / 3) / gpu.memory_gb_per_s;
}

}  // namespace

std::string_view name_of(Occupancy::Resource resource) {
    constexpr std::array names{"threads", "block slots", "registers", "shared memory"};
    return names.at(static_cast<std::size_t>(resource));
}

std::string_view name_of(Limit limit) {
    constexpr std::array names{"launch",  "block-starts",  "memory-requests", "shared-memory",
                               "cache",   "device-memory", "instructions",    "atomics",
                               "latency", "small-grid",    "library"};
    return names.at(static_cast<std::size_t>(limit));
}

Occupancy find_occupancy(const Gpu& gpu, std::uint64_t block_threads, std::uint32_t registers,
                         std::uint32_t shared_bytes) {
    // Threads come in whole wavefronts, and registers in eights.
    const double threads = round_up(static_cast<double>(block_threads), gpu.wavefront);
    const auto room = [](double has, double needs) {
        return static_cast<std::uint32_t>(std::clamp(std::floor(has / needs), 1.0, 9999.0));
    };
    Occupancy occupancy{static_cast<std::uint32_t>(threads / gpu.wavefront),
                        static_cast<std::uint32_t>(gpu.unit_threads / gpu.wavefront),
                        {room(gpu.unit_threads, threads), room(gpu.unit_blocks, 1),
                         room(gpu.unit_registers, threads * round_up(std::max(registers, 1U), 8)),
                         room(gpu.unit_shared_bytes, std::max(shared_bytes, 1U))}};
    occupancy.limit = static_cast<Occupancy::Resource>(std::ranges::min_element(occupancy.allowed) -
                                                       occupancy.allowed.begin());
    return occupancy;
}

Estimate estimate_kernel(const Gpu& gpu, const Demand& demand, protocol::Dim3 grid, protocol::Dim3 block) {
    const Counts& counts = demand.profile.total;
    // Blocks with nothing to do cost only their start, which comes on top of the rest.
    const double blocks = std::max(1.0, demand.busy_blocks),
                 idle_ms =
                     std::max(0.0, static_cast<double>(grid.volume()) - blocks) * gpu.block_start_ns / 1e6;
    Estimate estimate{.occupancy = find_occupancy(gpu, block.volume(), demand.registers, demand.shared_bytes)};
    const double resident = estimate.occupancy.blocks() * gpu.compute_units,
                 wavefronts = estimate.occupancy.wavefronts_per_block;
    estimate.memory_bytes = find_memory_bytes(gpu, demand, grid, resident);

    // The busiest compute unit sets the time, and a grid may not even have a block for each.
    const double unevenness = round_up(blocks, gpu.compute_units) / blocks;
    const double fetched = sum_over(
        demand, [](const protocol::Traffic& traffic) { return traffic.written ? 0 : traffic.in_block; });
    const double wait_ns = find_wait_ns(gpu, demand, estimate.memory_bytes);
    Counts mean_block;
    mean_block.add(counts, 1 / blocks);
    const double latency =
        std::max(std::max(1.0, blocks / resident) * block_latency(gpu, mean_block, wavefronts, wait_ns),
                 block_latency(gpu, demand.longest_block, wavefronts, wait_ns));

    const auto add = [&](Limit limit, double nanoseconds) {
        estimate.terms.push_back({limit, nanoseconds / 1e6});
    };
    add(Limit::Launch, gpu.launch_us * 1e3);
    add(Limit::BlockStarts, blocks * gpu.block_start_ns);
    // Global requests and shared memory go through one port of each compute unit.
    add(counts.shared_passes > counts.cache_lines ? Limit::SharedMemory : Limit::Requests,
        (counts.cache_lines + counts.store_sectors * store_passes + counts.shared_passes) * unevenness /
            gpu.passes_per_ns);
    add(Limit::Cache, (fetched + counts.store_sectors * store_cost) * sector_bytes / gpu.cache_gb_per_s);
    add(Limit::DeviceMemory, find_memory_ns(gpu, demand, estimate.memory_bytes));
    add(Limit::Instructions, counts.instructions * instruction_cost * unevenness / gpu.instructions_per_ns);
    add(Limit::Atomics, std::max(demand.hottest_atomics * gpu.same_address_atomic_ns,
                                 counts.atomic_sectors / gpu.atomic_sectors_per_ns));
    add(Limit::Latency, latency);

    double norm = 0;
    for (const Term& term : estimate.terms)
        norm += term.limit == Limit::Launch ? 0 : std::pow(term.milliseconds, overlap);
    const double launch_ms = estimate.terms.front().milliseconds;
    const double work_ms = std::pow(norm, 1 / overlap);
    estimate.kernel_ms =
        launch_ms + idle_ms + work_ms + std::min(work_ms, ramp_latencies * gpu.cache_latency_ns / 1e6);
    estimate.terms[1].milliseconds += idle_ms;
    // The launch's own cost is the same for every kernel, so it is named only if it is most of the time.
    estimate.limit =
        launch_ms > estimate.kernel_ms * 0.55
            ? Limit::Launch
            : std::max_element(estimate.terms.begin() + 1, estimate.terms.end(),
                               [](const Term& a, const Term& b) { return a.milliseconds < b.milliseconds; })
                  ->limit;
    const bool is_per_unit = estimate.limit == Limit::Requests || estimate.limit == Limit::SharedMemory ||
                             estimate.limit == Limit::Instructions;
    if ((is_per_unit && unevenness > 2) || (estimate.limit == Limit::Latency && blocks < resident / 2))
        estimate.limit = Limit::SmallGrid;
    estimate.reason = explain(gpu, demand, block, estimate);
    return estimate;
}

Estimate estimate_gemm(const Gpu& gpu, double n) {
    // Small matrices have too few tiles to fill the chip.
    const double gflops = gpu.gemm_gflops * n * n / (n * n + gpu.gemm_half_rate_size * gpu.gemm_half_rate_size);
    const std::vector<Term> terms{{Limit::Launch, gpu.launch_us / 1e3},
                                  {Limit::Library, 2 * n * n * n / gflops / 1e6}};
    return {
        .kernel_ms = terms[0].milliseconds + terms[1].milliseconds,
        .limit = Limit::Library,
        .reason = fmt::format("At this size the library reaches about {:.0f}% of its best rate of {} GFLOP/s.",
                              100 * gflops / gpu.gemm_gflops, format_figure(gpu.gemm_gflops)),
        .terms = terms};
}

void add_copies(const Gpu& gpu, const std::vector<protocol::Buffer>& buffers, Estimate& estimate) {
    for (const protocol::Buffer& buffer : buffers) {
        const bool is_output = buffer.role == protocol::Role::Output;
        (is_output ? estimate.download_ms : estimate.upload_ms) +=
            gpu.copy_latency_us / 1e3 + static_cast<double>(buffer.bytes()) /
                                            (is_output ? gpu.download_gb_per_s : gpu.upload_gb_per_s) / 1e6;
    }
}

}  // namespace hiplab::estimate
