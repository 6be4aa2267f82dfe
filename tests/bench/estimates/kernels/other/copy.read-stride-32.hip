// Neighbours read 32 elements apart, and write side by side. n is a power of two.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[(i * 32u + i / (n / 32)) & (n - 1)];
}
