// Neighbouring threads are four elements apart. n is a multiple of 4.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int j = i % (n / 4) * 4 + i / (n / 4);
    if (i < n) c[j] = a[j] + b[j];
}
