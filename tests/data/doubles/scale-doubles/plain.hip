#include <hip/hip_runtime.h>

__global__ void scale(const double* in, double* out, double factor, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = factor * in[i];
}
