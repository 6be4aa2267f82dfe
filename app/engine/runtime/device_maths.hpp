// The maths that device code has and the C library lacks.
#pragma once

#include "engine/include/hiplab/libm.h"

namespace hiplab::engine::maths {

#define HIPLAB_DECLARE(name) double name(double x);
__HIPLAB_LIBM_SPECIAL(HIPLAB_DECLARE)

// One operation, rounded down, up or towards zero. include/hiplab/intrinsics.h gives the letters.
double round_directed(char way, bool to_float, char operation, double x, double y, double z, long long whole);

}  // namespace hiplab::engine::maths
