// Runs one block of a kernel to its end.
#pragma once

#include "cpu/abi.hpp"

namespace hiplab::cpu {

// Uses the kernel's regions for as long as all threads stop at the same points, and otherwise steps thread by
// thread. As on an AMD GPU, a barrier waits only for threads that have not finished, at whichever barrier they
// are.
void run_block(const Kernel& kernel, Block& block);

}  // namespace hiplab::cpu
