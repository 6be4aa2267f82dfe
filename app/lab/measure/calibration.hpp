// Measures a GPU into a profile.
#pragma once

#include "estimate/gpu.hpp"
#include "lab/launch/sessions/session.hpp"

namespace hiplab::lab {

// Takes some seconds, and up to 1 GB of device memory. Throws MachineError.
estimate::Gpu calibrate(BlockingSession& session, const Device& device);

// The rate of a copy within device memory, counting what it reads and what it writes, and of multiply-adds.
struct Ceiling {
    double gb_per_s = 0, gflop_per_s = 0;
};

// Measured on a GPU, and otherwise taken from the profile. Throws MachineError.
Ceiling find_ceiling(BlockingSession& session, const Request& request);

}  // namespace hiplab::lab
