// Half precision, one number at a time and in pairs.
#pragma once

#include <hip/hip_runtime.h>

struct __half {
    __half() = default;
    template <class Number, class = decltype(_Float16(Number()))>
    __HIPLAB_ANYWHERE constexpr __half(Number number) : data(_Float16(number)) {}
    __HIPLAB_ANYWHERE constexpr operator float() const { return data; }

    _Float16 data;
};

struct alignas(4) __half2 {
    __half x, y;
};

typedef __half half;
typedef __half2 half2;

#define __HIPLAB_HALF_ARITHMETIC(name, op, assign)                                                   \
    __HIPLAB_ANYWHERE __half operator op(__half a, __half b) { return a.data op b.data; }            \
    __HIPLAB_ANYWHERE __half2 operator op(__half2 a, __half2 b) { return {a.x op b.x, a.y op b.y}; } \
    __HIPLAB_ANYWHERE __half& operator assign(__half & a, __half b) { return a = a op b; }           \
    __HIPLAB_ANYWHERE __half2& operator assign(__half2 & a, __half2 b) { return a = a op b; }        \
    __HIPLAB_ANYWHERE __half __h##name(__half a, __half b) { return a op b; }                        \
    __HIPLAB_ANYWHERE __half2 __h##name##2(__half2 a, __half2 b) { return a op b; }
__HIPLAB_HALF_ARITHMETIC(add, +, +=)
__HIPLAB_HALF_ARITHMETIC(sub, -, -=)
__HIPLAB_HALF_ARITHMETIC(mul, *, *=)
__HIPLAB_HALF_ARITHMETIC(div, /, /=)
__HIPLAB_ANYWHERE __half2 __h2div(__half2 a, __half2 b) { return a / b; }
__HIPLAB_ANYWHERE __half operator-(__half a) { return -a.data; }
__HIPLAB_ANYWHERE __half2 operator-(__half2 a) { return {-a.x, -a.y}; }

// The operators compare as floats.
__HIPLAB_ANYWHERE bool __heq(__half a, __half b) { return a.data == b.data; }
__HIPLAB_ANYWHERE bool __hne(__half a, __half b) { return __builtin_islessgreater(float(a), float(b)); }
__HIPLAB_ANYWHERE bool __hlt(__half a, __half b) { return a.data < b.data; }
__HIPLAB_ANYWHERE bool __hle(__half a, __half b) { return a.data <= b.data; }
__HIPLAB_ANYWHERE bool __hgt(__half a, __half b) { return a.data > b.data; }
__HIPLAB_ANYWHERE bool __hge(__half a, __half b) { return a.data >= b.data; }
__HIPLAB_ANYWHERE bool __hisnan(__half a) { return __builtin_isnan(float(a)); }
__HIPLAB_ANYWHERE int __hisinf(__half a) { return __builtin_isinf_sign(float(a)); }

__HIPLAB_BUILTIN __half __hfma(__half a, __half b, __half c) { return fma(double(a), double(b), double(c)); }
__HIPLAB_BUILTIN __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
__HIPLAB_BUILTIN __half __hmin(__half a, __half b) { return fminf(a, b); }
__HIPLAB_BUILTIN __half __hmax(__half a, __half b) { return fmaxf(a, b); }

#define __HIPLAB_HALF_MATHS(one, two, function)                          \
    __HIPLAB_BUILTIN __half one(__half a) { return function(float(a)); } \
    __HIPLAB_BUILTIN __half2 two(__half2 a) { return {one(a.x), one(a.y)}; }
__HIPLAB_HALF_MATHS(__hneg, __hneg2, -)
__HIPLAB_HALF_MATHS(__habs, __habs2, fabsf)
__HIPLAB_HALF_MATHS(hrcp, h2rcp, __frcp_rn)
__HIPLAB_HALF_MATHS(hsqrt, h2sqrt, sqrtf)
__HIPLAB_HALF_MATHS(hrsqrt, h2rsqrt, rsqrtf)
__HIPLAB_HALF_MATHS(hexp, h2exp, expf)
__HIPLAB_HALF_MATHS(hexp2, h2exp2, exp2f)
__HIPLAB_HALF_MATHS(hexp10, h2exp10, exp10f)
__HIPLAB_HALF_MATHS(hlog, h2log, logf)
__HIPLAB_HALF_MATHS(hlog2, h2log2, log2f)
__HIPLAB_HALF_MATHS(hlog10, h2log10, log10f)
__HIPLAB_HALF_MATHS(hsin, h2sin, sinf)
__HIPLAB_HALF_MATHS(hcos, h2cos, cosf)
__HIPLAB_HALF_MATHS(hceil, h2ceil, ceilf)
__HIPLAB_HALF_MATHS(hfloor, h2floor, floorf)
__HIPLAB_HALF_MATHS(htrunc, h2trunc, truncf)
__HIPLAB_HALF_MATHS(hrint, h2rint, rintf)

__HIPLAB_ANYWHERE __half __float2half(float x) { return x; }
__HIPLAB_ANYWHERE __half __float2half_rn(float x) { return x; }
__HIPLAB_ANYWHERE __half __double2half(double x) { return x; }
__HIPLAB_ANYWHERE __half __int2half_rn(int x) { return x; }
__HIPLAB_ANYWHERE float __half2float(__half x) { return x; }
__HIPLAB_BUILTIN int __half2int_rn(__half x) { return __float2int_rn(x); }
__HIPLAB_BUILTIN int __half2int_rz(__half x) { return __float2int_rz(x); }
__HIPLAB_ANYWHERE unsigned short __half_as_ushort(__half x) {
    return __builtin_bit_cast(unsigned short, x.data);
}
__HIPLAB_ANYWHERE __half __ushort_as_half(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }

__HIPLAB_ANYWHERE __half2 make_half2(__half x, __half y) { return {x, y}; }
__HIPLAB_ANYWHERE __half2 __halves2half2(__half x, __half y) { return {x, y}; }
__HIPLAB_ANYWHERE __half2 __half2half2(__half x) { return {x, x}; }
__HIPLAB_ANYWHERE __half2 __float2half2_rn(float x) { return {x, x}; }
__HIPLAB_ANYWHERE __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
__HIPLAB_ANYWHERE __half2 __float22half2_rn(float2 pair) { return {pair.x, pair.y}; }
__HIPLAB_ANYWHERE float2 __half22float2(__half2 pair) { return {pair.x, pair.y}; }
__HIPLAB_ANYWHERE __half __low2half(__half2 pair) { return pair.x; }
__HIPLAB_ANYWHERE __half __high2half(__half2 pair) { return pair.y; }
__HIPLAB_ANYWHERE float __low2float(__half2 pair) { return pair.x; }
__HIPLAB_ANYWHERE float __high2float(__half2 pair) { return pair.y; }
