// The things that stand between a newcomer and an AMD GPU, each with its mend.
#pragma once

#include "lab/doctor/diagnosis.hpp"

namespace hiplab::lab {

// All that hold, in the order in which to mend them. `finds_gpu` is whether the runner found one.
std::vector<Diagnosis> find_amd_traps(const Machine& machine, const BackendReport& report, bool finds_gpu);

// The mend for a ROCm that is too old.
std::string update_rocm(const Machine& machine);

}  // namespace hiplab::lab
