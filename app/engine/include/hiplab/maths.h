// The device maths library: C's functions, their C++ overloads, and those that GPUs add.
#pragma once

#include <hiplab/libm.h>

// Spelt as <math.h> spells them, so that including it afterwards redefines nothing.
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define M_PI 3.14159265358979323846

#define __HIPLAB_LIBM extern "C" __device__ __attribute__((const))

// Marks a function that a GPU runs in its fast special-function unit, for estimates to see.
#define __HIPLAB_FAST _Pragma("clang fp reciprocal(on)")

#define __HIPLAB_UNARY(name)                                    \
    __HIPLAB_LIBM double name(double);                          \
    __HIPLAB_LIBM float name##f(float);                         \
    __HIPLAB_BUILTIN float name(float x) { return name##f(x); } \
    template <class Integer, class = decltype(Integer() % 1)>   \
    __HIPLAB_BUILTIN double name(Integer x) {                   \
        return name(double(x));                                 \
    }
__HIPLAB_LIBM_UNARY(__HIPLAB_UNARY)

#define __HIPLAB_BINARY(name)                                               \
    __HIPLAB_LIBM double name(double, double);                              \
    __HIPLAB_LIBM float name##f(float, float);                              \
    __HIPLAB_BUILTIN float name(float x, float y) { return name##f(x, y); } \
    template <class A, class B, class = decltype(double(A() + B()))>        \
    __HIPLAB_BUILTIN double name(A x, B y) {                                \
        return name(double(x), double(y));                                  \
    }
__HIPLAB_LIBM_BINARY(__HIPLAB_BINARY)

#define __HIPLAB_OTHER(T, f)                                                            \
    __HIPLAB_LIBM T fma##f(T, T, T);                                                    \
    __HIPLAB_LIBM T ldexp##f(T, int);                                                   \
    __HIPLAB_LIBM T scalbn##f(T, int);                                                  \
    __HIPLAB_LIBM int ilogb##f(T);                                                      \
    __HIPLAB_LIBM long lrint##f(T);                                                     \
    __HIPLAB_LIBM long lround##f(T);                                                    \
    __HIPLAB_LIBM long long llrint##f(T);                                               \
    __HIPLAB_LIBM long long llround##f(T);                                              \
    __HIPLAB_LIBM T scalbln##f(T, long);                                                \
    __HIPLAB_LIBM T jn##f(int, T);                                                      \
    __HIPLAB_LIBM T yn##f(int, T);                                                      \
    __HIPLAB_BUILTIN T nan##f(const char*) { return NAN; }                              \
    __HIPLAB_BUILTIN T rsqrt##f(T x) { __HIPLAB_FAST return 1 / __builtin_sqrt##f(x); } \
    __HIPLAB_BUILTIN T abs(T x) { return fabs##f(x); }                                  \
    __HIPLAB_BUILTIN T min(T x, T y) { return fmin##f(x, y); }                          \
    __HIPLAB_BUILTIN T max(T x, T y) { return fmax##f(x, y); }                          \
    __HIPLAB_BUILTIN bool isnan(T x) { return __builtin_isnan(x); }                     \
    __HIPLAB_BUILTIN bool isinf(T x) { return __builtin_isinf(x); }                     \
    __HIPLAB_BUILTIN bool isfinite(T x) { return __builtin_isfinite(x); }               \
    __HIPLAB_BUILTIN bool signbit(T x) { return __builtin_signbit(x); }
__HIPLAB_OTHER(double, )
__HIPLAB_OTHER(float, f)

// These store their second results themselves, where the checker sees it.
#define __HIPLAB_SECOND_RESULT(Second, call) \
    Second own = 0;                          \
    const auto first = call;                 \
    *second = own;                           \
    return first;
#define __HIPLAB_TWO_RESULTS(T, f)                                                                            \
    __HIPLAB_BUILTIN void sincos##f(T x, T* sine, T* cosine) { *sine = sin##f(x), *cosine = cos##f(x); }      \
    __HIPLAB_BUILTIN T frexp##f(T x, int* second){                                                            \
        __HIPLAB_SECOND_RESULT(int, __builtin_frexp##f(x, &own))} __HIPLAB_BUILTIN T modf##f(T x, T* second){ \
        __HIPLAB_SECOND_RESULT(T, __builtin_modf##f(x, &own))} __HIPLAB_BUILTIN T remquo##f(T x, T y,         \
                                                                                            int* second) {    \
        __HIPLAB_SECOND_RESULT(int, __builtin_remquo##f(x, y, &own))                                          \
    }
__HIPLAB_TWO_RESULTS(double, )
__HIPLAB_TWO_RESULTS(float, f)

__HIPLAB_BUILTIN float fma(float x, float y, float z) { return fmaf(x, y, z); }
__HIPLAB_BUILTIN float ldexp(float x, int exponent) { return ldexpf(x, exponent); }
__HIPLAB_BUILTIN float frexp(float x, int* exponent) { return frexpf(x, exponent); }
__HIPLAB_BUILTIN float modf(float x, float* whole) { return modff(x, whole); }
__HIPLAB_BUILTIN void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__HIPLAB_BUILTIN float fdividef(float x, float y) { return x / y; }
__HIPLAB_BUILTIN int abs(int x) { return __builtin_elementwise_abs(x); }
__HIPLAB_BUILTIN long abs(long x) { return __builtin_elementwise_abs(x); }
__HIPLAB_BUILTIN long long abs(long long x) { return __builtin_elementwise_abs(x); }
__HIPLAB_BUILTIN long labs(long x) { return abs(x); }
__HIPLAB_BUILTIN long long llabs(long long x) { return abs(x); }

// Built-ins have no branches, which would be counted as the learner's.
template <class A, class B, class Common = decltype(A() + B())>
__HIPLAB_ANYWHERE Common min(A x, B y) {
    return __builtin_elementwise_min(Common(x), Common(y));
}
template <class A, class B, class Common = decltype(A() + B())>
__HIPLAB_ANYWHERE Common max(A x, B y) {
    return __builtin_elementwise_max(Common(x), Common(y));
}

// What C does not have is worked out in double precision.
#define __HIPLAB_GPU_UNARY(name, result)                      \
    __HIPLAB_BUILTIN double name(double x) { return result; } \
    __HIPLAB_BUILTIN float name##f(float x) { return name(double(x)); }
#define __HIPLAB_SPECIAL(name)                    \
    __HIPLAB_LIBM double __hiplab_##name(double); \
    __HIPLAB_GPU_UNARY(name, __hiplab_##name(x))
__HIPLAB_LIBM_SPECIAL(__HIPLAB_SPECIAL)
__HIPLAB_GPU_UNARY(rcbrt, 1 / cbrt(x))
__HIPLAB_GPU_UNARY(normcdf, erfc(x * -0.70710678118654752440) / 2)
__HIPLAB_GPU_UNARY(normcdfinv, erfcinv(2 * x) * -1.41421356237309504880)

#define __HIPLAB_GPU_OTHER(T, f)                                                                          \
    __HIPLAB_BUILTIN void sincospi##f(T x, T* sine, T* cosine) { *sine = sinpi(x), *cosine = cospi(x); }  \
    __HIPLAB_BUILTIN T rhypot##f(T x, T y) { return 1 / hypot##f(x, y); }                                 \
    __HIPLAB_BUILTIN T norm3d##f(T x, T y, T z) { return hypot(hypot(double(x), double(y)), double(z)); } \
    __HIPLAB_BUILTIN T norm4d##f(T x, T y, T z, T w) { return hypot(norm3d(x, y, z), double(w)); }        \
    __HIPLAB_BUILTIN T norm##f(int count, const T* values) {                                              \
        double length = 0;                                                                                \
        for (int i = 0; i < count; ++i) length = hypot(length, double(values[i]));                        \
        return length;                                                                                    \
    }                                                                                                     \
    __HIPLAB_BUILTIN T rnorm3d##f(T x, T y, T z) { return 1 / norm3d(x, y, z); }                          \
    __HIPLAB_BUILTIN T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d(x, y, z, w); }                  \
    __HIPLAB_BUILTIN T rnorm##f(int count, const T* values) { return 1 / norm##f(count, values); }
__HIPLAB_GPU_OTHER(double, )
__HIPLAB_GPU_OTHER(float, f)
