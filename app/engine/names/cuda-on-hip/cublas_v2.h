// cuBLAS, for a program that is built against hipBLAS.
#pragma once

#include <cuda_runtime.h>
#if __has_include(<hipblas/hipblas.h>)
#include <hipblas/hipblas.h>
#else
#include <hipblas.h>
#endif
#include <hiplab/cuda_blas_names.h>
