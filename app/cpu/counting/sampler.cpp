// Counts a sample of the blocks, and finds out from their addresses how much of their data their neighbours
// share.
#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include <utility>

#include "cpu/counting/tally.hpp"
#include "cpu/counting/watching.hpp"
#include "cpu/runtime/mapping.hpp"

namespace hiplab::cpu {
namespace {

// About 20 ms of one core.
constexpr double effort_budget = 3e6;
constexpr std::uint64_t max_groups = 1500;

// A group is a block of the sample, run just after its neighbours along y and x.
class Sampler : public Tally {
public:
    Sampler(const Kernel& watched, const Buffers& buffers) : Tally(watched, buffers), traffic(buffers.size()) {
        for (const std::span<const std::byte> buffer : buffers)
            last_touched_.emplace_back((buffer.size() / protocol::sector_bytes + 256) * sizeof(std::uint32_t));
    }

    // `neighbours` is how many of the blocks just before this one were its own.
    void start_block(std::optional<std::uint32_t> neighbours, std::uint64_t group) {
        ++serial_;
        neighbours_ = neighbours;
        group_ = group;
        is_busy_ = false;
    }

    // The turns taken at the busiest sector, of those that several groups use.
    double hottest_atomics() const {
        double most = 0;
        for (const auto& [address, spot] : atomic_spots_)
            most = std::max(most, spot.is_common || group_ == 0 ? spot.updates : 0);
        return most;
    }

    std::vector<protocol::Traffic> traffic;
    double busy_blocks = 0, far_waits = 0;

private:
    struct Spot {
        std::uint64_t group;
        double updates = 0;
        bool is_common = false;
    };

    // A stretch of code is reported just after its accesses.
    void observe(std::uint32_t index, const Probe& probe, const Block& block,
                 std::uint32_t first_thread) override {
        Tally::observe(index, probe, block, first_thread);
        if (!kernel.sites[index].is_access() && std::exchange(has_fetched_, false))
            far_waits += kernel.sites[index].memory_waits;
    }

    void touch(const Request& request, const std::vector<std::uint64_t>& sectors) override {
        busy_blocks += std::exchange(is_busy_, true) ? 0 : 1;
        if (request.site->is_atomic()) touch_atomically(request, sectors);
        if (request.buffer < 0) return;
        protocol::Traffic& totals = traffic[static_cast<std::size_t>(request.buffer)];
        totals.written |= request.site->kind != Site::Kind::Load;
        auto* serials =
            reinterpret_cast<std::uint32_t*>(last_touched_[static_cast<std::size_t>(request.buffer)].data());
        for (const std::uint64_t sector : sectors) {
            const std::uint32_t age = serial_ - std::exchange(serials[sector], serial_);
            // A store goes through to the cache, so reading it back is never near.
            has_fetched_ |= request.site->kind != Site::Kind::Store && (age != 0 || totals.written);
            if (age == 0 || !neighbours_) continue;
            totals.in_block += 1;
            totals.new_in_row += age > std::min(*neighbours_, 1U) ? 1 : 0;
            totals.new_in_grid += age > *neighbours_ ? 1 : 0;
        }
    }

    void touch_atomically(const Request& request, const std::vector<std::uint64_t>& sectors) {
        constexpr std::size_t max_spots = 1 << 16;
        std::map<std::uint64_t, double> addresses;
        double turns = 0;
        for_each_lane(request.lanes,
                      [&](std::uint32_t lane) { turns = std::max(turns, ++addresses[request.offset(lane)]); });
        // The words of a sector are updated together. Integers take half as long as floats, and a GPU's
        // compiler combines a whole wavefront's updates of one integer.

        if (request.site->kind == Site::Kind::Atomic) turns = addresses.size() == 1 ? 0.5 : turns / 2;
        for (const std::uint64_t sector : sectors) {
            if (atomic_spots_.size() == max_spots) return;
            Spot& spot = atomic_spots_.try_emplace(request.base / protocol::sector_bytes + sector, Spot{group_})
                             .first->second;
            spot.updates += turns;
            spot.is_common |= spot.group != group_;
        }
    }

    // For each sector, the serial number of the last block that touched it. Only the pages in use take memory.
    std::deque<Mapping> last_touched_;
    std::uint32_t serial_ = 2;
    std::optional<std::uint32_t> neighbours_;
    std::uint64_t group_ = 0;
    bool is_busy_ = false, has_fetched_ = false;
    std::map<std::uint64_t, Spot> atomic_spots_;
};

// Steps of irrational sizes spread any number of points evenly, and fall into step with no period of a
// kernel's.
Index spread_point(std::uint64_t number, Index grid) {
    const auto along = [&](double step, std::uint32_t blocks) {
        return static_cast<std::uint32_t>(std::fmod(0.45 + step * static_cast<double>(number), 1) * blocks);
    };
    return {along(0.6180339887498949, grid.x), along(0.4142135623730951, grid.y),
            along(0.7320508075688772, grid.z)};
}

}  // namespace

Outcome sample_launch(const GridLaunch& launch, const Buffers& buffers, protocol::Demand& demand) {
    const Index grid = launch.grid;
    const std::uint64_t blocks = volume_of(grid);
    Sampler sampler(*launch.kernel, buffers);
    SingleWorker worker(launch, sampler);
    protocol::Counts so_far;
    std::uint64_t counted = 0, groups = 0;
    double longest = 0;
    Outcome fault;
    const auto run = [&](Index block, std::optional<std::uint32_t> neighbours) {
        const double before = sampler.effort();
        sampler.start_block(neighbours, groups);
        if (!fault) fault = worker.run(block);
        ++counted;
        // Only a block that is worth waiting for is worth adding up on its own.
        if (sampler.effort() - before < effort_budget / 1000 && counted > 1) return;
        protocol::Profile now;
        sampler.add_to(now, 1);
        if (counted == 1 || sampler.effort() - before > longest) {
            longest = sampler.effort() - before;
            demand.longest_block = now.total;
            demand.longest_block.add(so_far, -1);
        }
        so_far = now.total;
    };
    for (; blocks > 3 && !fault && groups < max_groups && sampler.effort() < effort_budget; ++groups) {
        const Index block = spread_point(groups, grid);
        if (grid.y > 1) run({block.x, (block.y + grid.y - 1) % grid.y, block.z}, std::nullopt);
        run(grid.x > 1 ? Index{(block.x + grid.x - 1) % grid.x, block.y, block.z}
                       : Index{0, (block.y + grid.y - 1) % grid.y, block.z},
            std::nullopt);
        run(block, grid.y > 1 ? 2 : 1);
    }
    for (; blocks <= 3 && groups < blocks; ++groups)
        run(index_of(groups, grid), static_cast<std::uint32_t>(groups));
    if (fault) return fault;

    const auto all = static_cast<double>(blocks);
    sampler.add_to(demand.profile, all / static_cast<double>(counted));
    demand.profile.blocks = blocks;
    demand.profile.blocks_counted = blocks <= 3 ? blocks : std::min(counted, blocks - 1);
    demand.hottest_atomics = sampler.hottest_atomics() * (groups == 1 ? 1 : all / static_cast<double>(counted));
    demand.busy_blocks = sampler.busy_blocks * all / static_cast<double>(counted);
    demand.far_waits = sampler.far_waits * all / static_cast<double>(counted);
    demand.traffic = sampler.traffic;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        protocol::Traffic& traffic = demand.traffic[i];
        traffic.bytes = static_cast<double>(buffers[i].size());
        for (double* sectors : {&traffic.in_block, &traffic.new_in_row, &traffic.new_in_grid})
            *sectors *= all / static_cast<double>(groups);
    }
    demand.registers = launch.kernel->registers;
    demand.shared_bytes = static_cast<std::uint32_t>(launch.kernel->shared_bytes + launch.dynamic_shared_bytes);
    return std::nullopt;
}

}  // namespace hiplab::cpu
