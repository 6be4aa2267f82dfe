// The sum is built with atomicExch and atomicAdd, then counted in one of eight global bins.
#include <hip/hip_runtime.h>

__device__ unsigned bins[8];

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float p = a[i];
    float q = b[i];
    atomicExch(&c[i], p);
    atomicAdd(&c[i], q);
    atomicAdd(&bins[min(int((p + q + 2.0f) * 2.0f), 7)], 1u);
}
