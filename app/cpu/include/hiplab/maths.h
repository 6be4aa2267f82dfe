// The device maths library: C's functions, their C++ overloads, and the GPU intrinsics.
#pragma once

#include <hiplab/libm.h>

// Spelt as <math.h> spells them, so that including it afterwards redefines nothing.
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define M_PI 3.14159265358979323846

#define __HIPLAB_LIBM extern "C" __device__ __attribute__((const))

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

#define __HIPLAB_OTHER(T, f)                                              \
    __HIPLAB_LIBM T fma##f(T, T, T);                                      \
    __HIPLAB_LIBM T ldexp##f(T, int);                                     \
    __HIPLAB_LIBM T scalbn##f(T, int);                                    \
    __HIPLAB_LIBM int ilogb##f(T);                                        \
    __HIPLAB_LIBM long lrint##f(T);                                       \
    __HIPLAB_LIBM long lround##f(T);                                      \
    __HIPLAB_LIBM long long llrint##f(T);                                 \
    __HIPLAB_LIBM long long llround##f(T);                                \
    extern "C" __device__ T frexp##f(T, int*);                            \
    extern "C" __device__ T modf##f(T, T*);                               \
    extern "C" __device__ void sincos##f(T, T*, T*);                      \
    __HIPLAB_BUILTIN T rsqrt##f(T x) { return 1 / sqrt##f(x); }           \
    __HIPLAB_BUILTIN T sinpi##f(T x) { return sin(x * M_PI); }            \
    __HIPLAB_BUILTIN T cospi##f(T x) { return cos(x * M_PI); }            \
    __HIPLAB_BUILTIN T abs(T x) { return fabs##f(x); }                    \
    __HIPLAB_BUILTIN T min(T x, T y) { return fmin##f(x, y); }            \
    __HIPLAB_BUILTIN T max(T x, T y) { return fmax##f(x, y); }            \
    __HIPLAB_BUILTIN bool isnan(T x) { return __builtin_isnan(x); }       \
    __HIPLAB_BUILTIN bool isinf(T x) { return __builtin_isinf(x); }       \
    __HIPLAB_BUILTIN bool isfinite(T x) { return __builtin_isfinite(x); } \
    __HIPLAB_BUILTIN bool signbit(T x) { return __builtin_signbit(x); }
__HIPLAB_OTHER(double, )
__HIPLAB_OTHER(float, f)

__HIPLAB_BUILTIN float fma(float x, float y, float z) { return fmaf(x, y, z); }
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

// A GPU trades accuracy for speed in these. Here they are simply accurate.
__HIPLAB_BUILTIN float __sinf(float x) { return sinf(x); }
__HIPLAB_BUILTIN float __cosf(float x) { return cosf(x); }
__HIPLAB_BUILTIN float __tanf(float x) { return tanf(x); }
__HIPLAB_BUILTIN float __expf(float x) { return expf(x); }
__HIPLAB_BUILTIN float __exp10f(float x) { return exp10f(x); }
__HIPLAB_BUILTIN float __logf(float x) { return logf(x); }
__HIPLAB_BUILTIN float __log2f(float x) { return log2f(x); }
__HIPLAB_BUILTIN float __log10f(float x) { return log10f(x); }
__HIPLAB_BUILTIN float __powf(float x, float y) { return powf(x, y); }
__HIPLAB_BUILTIN void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__HIPLAB_BUILTIN float __fdividef(float x, float y) { return x / y; }
__HIPLAB_BUILTIN float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
__HIPLAB_BUILTIN float __fadd_rn(float x, float y) { return x + y; }
__HIPLAB_BUILTIN float __fsub_rn(float x, float y) { return x - y; }
__HIPLAB_BUILTIN float __fmul_rn(float x, float y) { return x * y; }
__HIPLAB_BUILTIN float __fdiv_rn(float x, float y) { return x / y; }
__HIPLAB_BUILTIN float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
__HIPLAB_BUILTIN float __frcp_rn(float x) { return 1 / x; }
__HIPLAB_BUILTIN float __fsqrt_rn(float x) { return sqrtf(x); }
__HIPLAB_BUILTIN float __frsqrt_rn(float x) { return rsqrtf(x); }

#define __HIPLAB_ROUNDING(name, To, From)                         \
    __HIPLAB_BUILTIN To name##_rn(From x) { return To(rint(x)); } \
    __HIPLAB_BUILTIN To name##_rz(From x) { return To(x); }       \
    __HIPLAB_BUILTIN To name##_ru(From x) { return To(ceil(x)); } \
    __HIPLAB_BUILTIN To name##_rd(From x) { return To(floor(x)); }
__HIPLAB_ROUNDING(__float2int, int, float)
__HIPLAB_ROUNDING(__float2uint, unsigned, float)
__HIPLAB_ROUNDING(__double2int, int, double)
__HIPLAB_BUILTIN float __int2float_rn(int x) { return x; }
__HIPLAB_BUILTIN float __uint2float_rn(unsigned x) { return x; }

__HIPLAB_BUILTIN int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__HIPLAB_BUILTIN unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__HIPLAB_BUILTIN float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__HIPLAB_BUILTIN float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__HIPLAB_BUILTIN long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__HIPLAB_BUILTIN double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }

__HIPLAB_BUILTIN int __popc(unsigned x) { return __builtin_popcount(x); }
__HIPLAB_BUILTIN int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__HIPLAB_BUILTIN int __ffs(unsigned x) { return __builtin_ffs(x); }
__HIPLAB_BUILTIN int __ffsll(unsigned long long x) { return __builtin_ffsll(x); }
__HIPLAB_BUILTIN int __clz(unsigned x) { return __builtin_clzll((unsigned long long)x << 32 | 1u << 31); }
__HIPLAB_BUILTIN int __clzll(unsigned long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
__HIPLAB_BUILTIN unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__HIPLAB_BUILTIN unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__HIPLAB_BUILTIN int __mul24(int x, int y) { return unsigned(x << 8 >> 8) * unsigned(y << 8 >> 8); }
__HIPLAB_BUILTIN unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
__HIPLAB_BUILTIN int __mulhi(int x, int y) { return (long long)x * y >> 32; }
__HIPLAB_BUILTIN unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long long)x * y >> 32; }
__HIPLAB_BUILTIN unsigned __bitextract_u32(unsigned x, unsigned offset, unsigned width) {
    return x >> (offset & 31) & ((1u << (width & 31)) - 1);
}
