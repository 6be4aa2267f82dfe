// A polynomial of degree 96 at each element.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = a[i], value = b[i];
    for (int k = 1; k <= 96; ++k) value = value * x + k;
    c[i] = value;
}
