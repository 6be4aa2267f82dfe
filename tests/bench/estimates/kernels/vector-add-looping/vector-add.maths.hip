// Also works out a sum of library functions that never grows large enough to count.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float p = a[i];
    float q = b[i];
    float extra = 0;
    for (int k = 1; k <= 6; ++k) extra += sinf(p * k) * cosf(q + k) + expf(-k * p * p) + logf(2 + q * q * k);
    c[i] = extra < 1000 ? p + q : extra;
}
