// An odd multiplier scatters neighbouring threads over the whole array. n is a power of two.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    unsigned j = (unsigned(i) * 2654435761u) & unsigned(n - 1);
    c[j] = a[j] + b[j];
}
