// The maths that device code has and the C library lacks.
#pragma once

namespace hiplab::engine::maths {

double sinpi(double x);
double cospi(double x);
double erfinv(double y);
double erfcinv(double y);
double erfcx(double x);
double cyl_bessel_i0(double x);
double cyl_bessel_i1(double x);

// One operation, rounded down, up or towards zero. include/hiplab/intrinsics.h gives the letters.
double round_directed(char way, bool to_float, char operation, double x, double y, double z, long long whole);

}  // namespace hiplab::engine::maths
