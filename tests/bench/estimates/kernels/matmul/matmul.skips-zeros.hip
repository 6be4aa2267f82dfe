// Loads from b only where a is not zero.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || col >= n) return;
    float sum = 0.0f;
    for (int k = 0; k < n; ++k) {
        float v = a[row * n + k];
        if (v != 0.0f) sum += v * b[k * n + col];
    }
    c[row * n + col] = sum;
}
