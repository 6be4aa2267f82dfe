// One thread in eight does the work of all eight.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 8 != 0) return;
    for (int k = i; k < min(i + 8, n); ++k) c[k] = a[k] + b[k];
}
