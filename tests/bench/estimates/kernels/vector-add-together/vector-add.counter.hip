// Every thread also counts itself with an atomicAdd on one global counter.
#include <hip/hip_runtime.h>

__device__ unsigned done;

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    c[i] = a[i] + b[i];
    atomicAdd(&done, 1u);
}
