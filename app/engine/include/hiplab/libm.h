// The C maths functions that device code may call, each as `name` for doubles and `namef` for floats.
// The engine's linker reads the same lists.
#pragma once

// clang-format off
#define __HIPLAB_LIBM_UNARY(X)                                                                               \
    X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(erf) X(erfc) X(exp)  \
    X(exp10) X(exp2) X(expm1) X(fabs) X(floor) X(lgamma) X(log) X(log10) X(log1p) X(log2) X(logb)            \
    X(nearbyint) X(rint) X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc)               \
    X(j0) X(j1) X(y0) X(y1)
#define __HIPLAB_LIBM_BINARY(X)                                                                              \
    X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
// These have signatures of their own.
#define __HIPLAB_LIBM_OTHER(X)                                                                               \
    X(fma) X(frexp) X(ilogb) X(ldexp) X(llrint) X(llround) X(lrint) X(lround) X(modf) X(scalbn) X(sincos)  \
    X(jn) X(remquo) X(scalbln) X(yn)
// C has none of these. The engine has each for doubles, as `__hiplab_name`.
#define __HIPLAB_LIBM_SPECIAL(X)                                                                             \
    X(cospi) X(cyl_bessel_i0) X(cyl_bessel_i1) X(erfcinv) X(erfcx) X(erfinv) X(sinpi)
// clang-format on
