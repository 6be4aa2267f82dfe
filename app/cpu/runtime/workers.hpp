// Spreads the blocks of a launch over all cores.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "cpu/abi.hpp"
#include "cpu/runtime/fault_guard.hpp"

namespace hiplab::cpu {

struct GridLaunch {
    const Kernel* kernel;
    Index grid, block;
    std::span<const std::byte> arguments;
    std::size_t dynamic_shared_bytes;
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
// A kernel that is counted needs `make_observer`, which is called once for each core.
std::optional<GridFault> run_grid(const GridLaunch& launch, const ProgressListener& listener,
                                  const std::function<std::shared_ptr<Observer>()>& make_observer = {});

// Runs chosen blocks of a launch on the calling thread.
class SingleWorker {
public:
    SingleWorker(const GridLaunch& launch, Observer& observer);
    ~SingleWorker();

    std::optional<GridFault> run(Index block);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace hiplab::cpu
