// Measures a GPU into a profile.
#pragma once

#include "estimate/gpu.hpp"
#include "lab/survey.hpp"

namespace hiplab::lab {

// Takes some seconds, and up to 1 GB of device memory. Throws MachineError.
estimate::Gpu calibrate(Survey survey, const Device& device);

}  // namespace hiplab::lab
