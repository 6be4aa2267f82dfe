// The sum passes through a private array at an index that is known only at run time.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float own[16];
    for (int k = 0; k < 16; ++k) own[k] = a[i] + k;
    own[i % 16] = a[i];
    c[i] = own[(i + n * 16) % 16] + b[i];
}
