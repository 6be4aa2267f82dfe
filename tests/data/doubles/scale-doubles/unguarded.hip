#include <hip/hip_runtime.h>

__global__ void scale(const double* in, double* out, double factor, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = i < n ? factor * in[i] : 0;
}
