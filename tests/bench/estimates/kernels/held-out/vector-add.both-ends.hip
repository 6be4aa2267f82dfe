// A thread takes one element from each end.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (2 * i >= n) return;
    c[i] = a[i] + b[i];
    c[n - 1 - i] = a[n - 1 - i] + b[n - 1 - i];
}
