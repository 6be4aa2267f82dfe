// A grid-stride loop in which a thread takes two adjacent elements a turn.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = 2 * i; j < n; j += 2 * gridDim.x * blockDim.x) {
        c[j] = a[j] + b[j];
        if (j + 1 < n) c[j + 1] = a[j + 1] + b[j + 1];
    }
}
