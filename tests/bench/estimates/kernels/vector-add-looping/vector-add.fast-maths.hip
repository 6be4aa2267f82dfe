// Also runs a chain of the fast intrinsic functions, which stays small.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = a[i];
    for (int k = 0; k < 32; ++k) x = __expf(-x * x) + __cosf(x) * rsqrtf(1 + x * x);
    c[i] = x < 1000 ? a[i] + b[i] : x;
}
