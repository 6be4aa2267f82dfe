// Spreads the blocks of a launch over all cores.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "cpu/abi.hpp"
#include "cpu/runtime/fault_guard.hpp"

namespace hiplab::cpu {

struct GridLaunch {
    const Kernel* kernel;
    Index grid, block;
    std::span<const std::byte> arguments;
};

struct GridFault {
    enum class Near : std::uint8_t { Elsewhere, Shared, Private };

    Trap trap;
    Index block_idx;
    Near near;
};

// Called about every 50 ms while a launch runs.
using ProgressListener = std::function<void(std::uint64_t blocks_done, std::uint64_t blocks)>;

// Returns when all blocks are done, or at the first fault. After a fault, other blocks may be stuck for good,
// so nothing more may be launched.
std::optional<GridFault> run_grid(const GridLaunch& launch, const ProgressListener& listener);

}  // namespace hiplab::cpu
