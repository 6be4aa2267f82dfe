// Every sum is also counted in one of 256 global bins.
#include <hip/hip_runtime.h>

__device__ unsigned bins[256];

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = a[i] + b[i];
    c[i] = sum;
    atomicAdd(&bins[int(fabsf(sum) * 10000) & 255], 1u);
}
