// Neighbouring threads are 33 elements apart, wrapping round. n is a power of two.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int j = (i * 33) & (n - 1);
    c[j] = a[j] + b[j];
}
