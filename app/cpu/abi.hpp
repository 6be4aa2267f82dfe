// The contract between compiled kernels and the runtime that calls them.
//
// A kernel is cut at every place where a thread waits for others. Each piece starts at a numbered point, and
// running it gives the point at which the thread stopped next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace hiplab::cpu {

// The limits are an AMD GPU's.
constexpr std::uint32_t max_block_threads = 1024;
constexpr std::size_t max_shared_bytes = std::size_t{64} << 10;
constexpr std::size_t max_private_bytes = std::size_t{512} << 10;

// Each value that a thread keeps has an array of this many copies, one a thread. The spare ones keep the
// arrays off each other's cache sets.
constexpr std::size_t slot_copies = max_block_threads + 16;

using Point = std::uint32_t;
constexpr Point start_point = 0;
constexpr Point finished = UINT32_MAX;
constexpr Point diverged = finished - 1;  // A block's threads stopped at different points.

// Why a thread stops. include/hiplab/cooperation.h has the same numbers.
enum class Wait : std::uint8_t { Barrier, BarrierCount, Rejoin, Ballot, Shuffle };

constexpr bool waits_for_block(Wait wait) { return wait <= Wait::BarrierCount; }

// What a thread offers to a vote or a shuffle. The scheduler replaces `value` with the answer.
struct Lane {
    std::uint64_t value;
    std::uint32_t source;
};

struct Index {
    std::uint32_t x, y, z;
};

struct Block {
    Index thread_idx;  // Kept up to date only for functions that could not be inlined.
    Index block_idx, block_dim, grid_dim;
    const std::byte* arguments;
    std::byte* shared;
    std::byte* dynamic_shared;
    std::byte* slots;
    Point* points;
    Lane* lanes;
};

// Runs one thread from `point`. `thread` counts through the block with x fastest.
using StepFunction = Point(Block*, std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t thread,
                           Point point);
// Runs every thread of the block from one point, and leaves each one's next point in `Block::points`.
using RegionFunction = Point(Block*);

struct Kernel {
    std::string name;
    std::size_t argument_bytes = 0;
    std::size_t shared_bytes = 0;
    std::size_t slot_bytes = 0;
    std::uint32_t max_threads = max_block_threads;
    std::uint32_t wavefront = 32;
    // By point, in the order of the program: of the lanes of a wavefront, those at the lowest point go first.
    std::vector<Wait> waits;
    StepFunction* step = nullptr;          // Null if the regions can never diverge.
    std::vector<RegionFunction*> regions;  // By point. Empty if only the scheduler can run the kernel.
};

}  // namespace hiplab::cpu
