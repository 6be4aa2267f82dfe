// The state behind the HIP calls, shared by the files that implement them.
#pragma once

#include <cstdint>

#include "cpu/engine.hpp"
#include "cpu/hip_api.hpp"

namespace hiplab::cpu {

constexpr Index max_grid{2147483647, 65536, 65536};

void record_fault(Fault fault);
// hipSuccess until a kernel faults.
hipError_t device_status();

}  // namespace hiplab::cpu
