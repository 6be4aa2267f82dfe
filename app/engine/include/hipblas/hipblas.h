// The part of hipBLAS that the CPU engine has: real numbers, in single and double precision.
//
// The engine's own code includes this too, so it is plain C++.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime_api.h>
#else
#include "engine/include/hip/hip_runtime_api.h"
#endif

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size, bugprone-reserved-identifier,
// bugprone-macro-parentheses)

// clang-format off
#define __HIPLAB_BLAS_STATUSES(X)                                                                           \
    X(SUCCESS) X(NOT_INITIALIZED) X(ALLOC_FAILED) X(INVALID_VALUE) X(MAPPING_ERROR) X(EXECUTION_FAILED)     \
    X(INTERNAL_ERROR) X(NOT_SUPPORTED) X(ARCH_MISMATCH) X(HANDLE_IS_NULLPTR) X(INVALID_ENUM) X(UNKNOWN)
// clang-format on
#define __HIPLAB_BLAS_STATUS(name) HIPBLAS_STATUS_##name,
enum hipblasStatus_t { __HIPLAB_BLAS_STATUSES(__HIPLAB_BLAS_STATUS) };
enum hipblasOperation_t { HIPBLAS_OP_N = 111, HIPBLAS_OP_T, HIPBLAS_OP_C };
enum hipblasPointerMode_t { HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE };
typedef struct ihipblasHandle_t* hipblasHandle_t;
typedef long long hipblasStride;

#define __HIPLAB_BLAS __HIPLAB_API hipblasStatus_t

__HIPLAB_API const char* hipblasStatusToString(hipblasStatus_t status);
__HIPLAB_BLAS hipblasCreate(hipblasHandle_t* handle);
__HIPLAB_BLAS hipblasDestroy(hipblasHandle_t handle);
__HIPLAB_BLAS hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
__HIPLAB_BLAS hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream);
__HIPLAB_BLAS hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
__HIPLAB_BLAS hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t* mode);

__HIPLAB_BLAS hipblasSetVector(int n, int element_bytes, const void* x, int incx, void* y, int incy);
__HIPLAB_BLAS hipblasGetVector(int n, int element_bytes, const void* x, int incx, void* y, int incy);
__HIPLAB_BLAS hipblasSetMatrix(int rows, int columns, int element_bytes, const void* a, int lda, void* b,
                               int ldb);
__HIPLAB_BLAS hipblasGetMatrix(int rows, int columns, int element_bytes, const void* a, int lda, void* b,
                               int ldb);

// Each routine: its name, what does the work, its parameters after the handle, and their names.
// clang-format off
#define __HIPLAB_BLAS_ROUTINES(X, T, S, s)                                                                      \
    X(S##axpy, axpy, (int n, const T* alpha, const T* x, int incx, T* y, int incy), n, alpha, x, incx, y, incy) \
    X(S##scal, scal, (int n, const T* alpha, T* x, int incx), n, alpha, x, incx)                                \
    X(S##copy, copy, (int n, const T* x, int incx, T* y, int incy), n, x, incx, y, incy)                        \
    X(S##swap, swap, (int n, T* x, int incx, T* y, int incy), n, x, incx, y, incy)                              \
    X(S##dot, dot, (int n, const T* x, int incx, const T* y, int incy, T* result), n, x, incx, y, incy, result) \
    X(S##nrm2, measure, (int n, const T* x, int incx, T* result), #s "nrm2", n, x, incx, result)                \
    X(S##asum, measure, (int n, const T* x, int incx, T* result), #s "asum", n, x, incx, result)                \
    X(I##s##amax, measure, (int n, const T* x, int incx, int* result), "i" #s "amax", n, x, incx, result)       \
    X(I##s##amin, measure, (int n, const T* x, int incx, int* result), "i" #s "amin", n, x, incx, result)       \
    X(S##gemv, gemv, (hipblasOperation_t op, int m, int n, const T* alpha, const T* a, int lda, const T* x,     \
                      int incx, const T* beta, T* y, int incy),                                                 \
      op, m, n, alpha, a, lda, x, incx, beta, y, incy)                                                          \
    X(S##ger, ger, (int m, int n, const T* alpha, const T* x, int incx, const T* y, int incy, T* a, int lda),   \
      m, n, alpha, x, incx, y, incy, a, lda)                                                                    \
    X(S##geam, geam, (hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, const T* alpha,           \
                      const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc),                  \
      op_a, op_b, m, n, alpha, a, lda, beta, b, ldb, c, ldc)                                                    \
    X(S##gemm, gemm, (hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const T* alpha,    \
                      const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc),                  \
      op_a, op_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1)                                     \
    X(S##gemmStridedBatched, gemm,                                                                              \
      (hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const T* alpha, const T* a,       \
       int lda, hipblasStride a_step, const T* b, int ldb, hipblasStride b_step, const T* beta, T* c, int ldc,  \
       hipblasStride c_step, int batches),                                                                      \
      op_a, op_b, m, n, k, alpha, a, lda, a_step, b, ldb, b_step, beta, c, ldc, c_step, batches)
// clang-format on

#define __HIPLAB_WITH_HANDLE(...) (hipblasHandle_t handle, __VA_ARGS__)
#define __HIPLAB_BLAS_ROUTINE(name, worker, parameters, ...) \
    __HIPLAB_BLAS hipblas##name __HIPLAB_WITH_HANDLE parameters;
__HIPLAB_BLAS_ROUTINES(__HIPLAB_BLAS_ROUTINE, float, S, s)
__HIPLAB_BLAS_ROUTINES(__HIPLAB_BLAS_ROUTINE, double, D, d)

// NOLINTEND(readability-identifier-naming, performance-enum-size, bugprone-reserved-identifier,
// bugprone-macro-parentheses)
