// Each sign has a branch of its own, with its own store.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    if (a[i] < 0) {
        c[i] = b[i] - fabsf(a[i]);
    } else {
        c[i] = b[i] + sqrtf(a[i] * a[i]);
    }
}
