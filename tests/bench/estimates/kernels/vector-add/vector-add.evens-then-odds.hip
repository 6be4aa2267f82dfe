// The first half of the threads adds the even elements and the second half the odd ones.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int evens = (n + 1) / 2;
    int j = i < evens ? 2 * i : 2 * (i - evens) + 1;
    c[j] = a[j] + b[j];
}
