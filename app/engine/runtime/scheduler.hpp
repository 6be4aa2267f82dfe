// Runs one block of a kernel to its end.
#pragma once

#include "engine/abi.hpp"

namespace hiplab::engine {

// SplitMix64. It changes `state`.
inline std::uint64_t next_random(std::uint64_t& state) {
    std::uint64_t number = state += 0x9e3779b97f4a7c15;
    number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
    number = (number ^ number >> 27) * 0x94d049bb133111eb;
    return number ^ number >> 31;
}

// Uses the kernel's regions for as long as all threads stop at the same points, and otherwise steps thread by
// thread. As on an AMD GPU, a barrier waits only for threads that have not finished, at whichever barrier they
// are.
void run_block(const Kernel& kernel, Block& block);

}  // namespace hiplab::engine
