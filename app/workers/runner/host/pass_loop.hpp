// A kernel call's launches in their order, and the runs that it takes to tell which outputs they wrote. A
// runner and the grader's sandbox both go by this, and differ only in how they start one launch.
#pragma once

#include <array>
#include <functional>

#include "protocol/limits.hpp"
#include "workers/runner/host/host_data.hpp"

namespace hiplab::runner {

class PassLoop {
public:
    // Starts the pass of this number, with its arguments laid out as the members of a struct. Gives what
    // stopped it, if anything did.
    using Launch = std::function<std::optional<protocol::Finding>(std::size_t, std::vector<std::byte>&)>;

    // `addresses` are those of the problem's buffers.
    PassLoop(const protocol::KernelCall& call, const std::vector<void*>& addresses);

    // Every pass of every round, up to the first that is stopped.
    std::optional<protocol::Finding> run(const Launch& launch);
    // The buffer in whose memory this one's values end, after the swaps between rounds.
    std::size_t home_of(std::size_t buffer) const;

private:
    std::uint32_t rounds_;
    std::vector<std::uint32_t> swap_;
    std::vector<std::array<std::vector<std::byte>, 2>> arguments_;  // By pass, for even rounds and odd ones.
};

// The first that any pass breaks. `needs` are by pass, and empty if the kernels have not been compiled yet.
std::optional<protocol::Finding> find_broken_limit(const protocol::KernelCall& call,
                                                   const protocol::Limits& limits,
                                                   const std::vector<protocol::KernelNeeds>& needs = {});

// Gives the outputs after one run, and after a second if the first poison survives. `run` starts the unset
// buffers as the poison, launches, and fills that member of each output. It returns false if the launch was
// stopped.
using PoisonedRun = std::function<bool(std::uint8_t poison, std::vector<Output>&, Bytes Output::*)>;
std::vector<Output> run_with_poisons(const std::vector<protocol::Buffer>& buffers, const PoisonedRun& run);

}  // namespace hiplab::runner
