#include "cpu/runtime/scheduler.hpp"

#include <algorithm>
#include <array>

namespace hiplab::cpu {
namespace {

class Scheduler {
public:
    Scheduler(const Kernel& kernel, Block& block)
        : kernel_(kernel), block_(block), threads_(block.block_dim.x * block.block_dim.y * block.block_dim.z) {
        Index* next = indices_.data();
        for (std::uint32_t z = 0; z < block.block_dim.z; ++z) {
            for (std::uint32_t y = 0; y < block.block_dim.y; ++y) {
                for (std::uint32_t x = 0; x < block.block_dim.x; ++x) *next++ = {x, y, z};
            }
        }
    }

    void run_from_start() {
        std::fill_n(block_.points, threads_, start_point);
        run();
    }

    // Every thread is finished, or at a barrier or the start.
    void run() {
        while (release_barrier()) {
            for (std::uint32_t first = 0; first < threads_; first += kernel_.wavefront) run_wavefront(first);
            if (block_.observer != nullptr)
                block_.observer->end_stretch(block_,
                                             *std::min_element(block_.points, block_.points + threads_));
        }
    }

private:
    bool waits_at(std::uint32_t thread, Wait wait) const {
        return block_.points[thread] != finished && kernel_.waits[block_.points[thread]] == wait;
    }

    // Returns whether any thread is left to release.
    bool release_barrier() const {
        std::uint64_t votes = 0;
        bool any_left = false;
        for (std::uint32_t thread = 0; thread < threads_; ++thread) {
            any_left |= block_.points[thread] != finished;
            if (waits_at(thread, Wait::BarrierCount)) votes += block_.lanes[thread].value;
        }
        for (std::uint32_t thread = 0; votes != 0 && thread < threads_; ++thread)
            block_.lanes[thread].value = votes;
        return any_left;
    }

    void step(std::uint32_t thread) const {
        const Index index = block_.thread_idx = indices_[thread];
        block_.points[thread] = kernel_.step(&block_, index.x, index.y, index.z, thread, block_.points[thread]);
    }

    // Runs a wavefront until each of its lanes is finished or at a barrier.
    void run_wavefront(std::uint32_t first) const {
        const std::uint32_t width = std::min(kernel_.wavefront, threads_ - first);
        const Point* points = block_.points + first;
        LaneMask going = 0;
        for (std::uint32_t lane = 0; lane < width; ++lane) going |= LaneMask{points[lane] != finished} << lane;

        while (going != 0) {
            for_each_lane(going, [&](std::uint32_t lane) { step(first + lane); });
            Point earliest = finished;
            going = 0;
            for (std::uint32_t lane = 0; lane < width; ++lane) {
                const Point point = points[lane];
                if (point == finished || point > earliest || waits_for_block(kernel_.waits[point])) continue;
                if (point < earliest) going = 0;
                earliest = point;
                going |= LaneMask{1} << lane;
            }
            if (block_.observer != nullptr) {
                // No lane is still in this turn of the loop, or if none is going, anywhere short of a barrier.
                const SiteRange all{0, static_cast<std::uint32_t>(kernel_.sites.size())};
                block_.observer->drain(going != 0 ? kernel_.turns[earliest] : all, block_, first);
            }
            if (going != 0) exchange(kernel_.waits[earliest], block_.lanes + first, going);
        }
    }

    void exchange(Wait wait, Lane* lanes, LaneMask active) const {
        if (wait == Wait::Ballot) {
            LaneMask votes = 0;
            for_each_lane(active, [&](std::uint32_t lane) { votes |= lanes[lane].value << lane; });
            for_each_lane(active, [&](std::uint32_t lane) { lanes[lane].value = votes; });
        } else if (wait == Wait::Shuffle) {
            // A lane that is not taking part gives 0, as on an AMD GPU.
            std::array<std::uint64_t, 64> offered{};
            for_each_lane(active, [&](std::uint32_t lane) { offered[lane] = lanes[lane].value; });
            for_each_lane(active, [&](std::uint32_t lane) {
                lanes[lane].value = offered[lanes[lane].source & (kernel_.wavefront - 1)];
            });
        }
    }

    const Kernel& kernel_;
    Block& block_;
    std::uint32_t threads_;
    std::array<Index, max_block_threads> indices_;  // Dividing at each step would cost more than most steps do.
};

}  // namespace

void run_block(const Kernel& kernel, Block& block) {
    if (kernel.regions.empty()) return Scheduler(kernel, block).run_from_start();
    Point point = start_point;
    while (point < diverged) point = kernel.regions[point](&block);
    if (point == diverged) Scheduler(kernel, block).run();
}

}  // namespace hiplab::cpu
