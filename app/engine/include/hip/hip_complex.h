// Complex numbers, as pairs of floats or of doubles.
#pragma once

#include <hip/hip_runtime.h>

typedef float2 hipFloatComplex, hipComplex;
typedef double2 hipDoubleComplex;

#define __HIPLAB_COMPLEX(Complex, T, f)                                                         \
    __HIPLAB_ANYWHERE Complex make_##Complex(T real, T imaginary) { return {real, imaginary}; } \
    __HIPLAB_ANYWHERE T hipCreal##f(Complex z) { return z.x; }                                  \
    __HIPLAB_ANYWHERE T hipCimag##f(Complex z) { return z.y; }                                  \
    __HIPLAB_ANYWHERE T hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }               \
    __HIPLAB_ANYWHERE T hipCabs##f(Complex z) { return __builtin_sqrt##f(hipCsqabs##f(z)); }    \
    __HIPLAB_ANYWHERE Complex hipConj##f(Complex z) { return {z.x, -z.y}; }                     \
    __HIPLAB_ANYWHERE Complex hipCadd##f(Complex a, Complex b) { return a + b; }                \
    __HIPLAB_ANYWHERE Complex hipCsub##f(Complex a, Complex b) { return a - b; }                \
    __HIPLAB_ANYWHERE Complex hipCmul##f(Complex a, Complex b) {                                \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                  \
    }                                                                                           \
    __HIPLAB_ANYWHERE Complex hipCdiv##f(Complex a, Complex b) {                                \
        return hipCmul##f(a, hipConj##f(b)) / hipCsqabs##f(b);                                  \
    }                                                                                           \
    __HIPLAB_ANYWHERE Complex hipCfma##f(Complex a, Complex b, Complex c) { return hipCmul##f(a, b) + c; }
__HIPLAB_COMPLEX(hipFloatComplex, float, f)
__HIPLAB_COMPLEX(hipDoubleComplex, double, )

__HIPLAB_ANYWHERE hipComplex make_hipComplex(float real, float imaginary) { return {real, imaginary}; }
__HIPLAB_ANYWHERE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
    return {float(z.x), float(z.y)};
}
__HIPLAB_ANYWHERE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) { return {z.x, z.y}; }
