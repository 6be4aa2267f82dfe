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
// The start of the allocation in whose gaps the address lies, or null.
const void* allocation_near(std::uintptr_t address);

}  // namespace hiplab::cpu
