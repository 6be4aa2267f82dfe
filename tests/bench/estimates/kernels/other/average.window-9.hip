// A moving average of nine elements.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float sum = 0;
    for (int k = -4; k <= 4; ++k) {
        if (i + k >= 0 && i + k < n) sum += a[i + k];
    }
    c[i] = sum / 9 + b[i];
}
