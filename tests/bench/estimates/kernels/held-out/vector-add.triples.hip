// A thread takes three neighbours.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 3 * i; k < 3 * i + 3; ++k) {
        if (k < n) c[k] = a[k] + b[k];
    }
}
