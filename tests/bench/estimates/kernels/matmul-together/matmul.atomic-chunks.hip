// Partial sums of eight products go to the result by atomicAdd. n is a multiple of 8.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || col >= n) return;
    atomicExch(&c[row * n + col], 0.0f);
    for (int first = 0; first < n; first += 8) {
        float part = 0.0f;
        for (int k = first; k < first + 8; ++k) part += a[row * n + k] * b[k * n + col];
        atomicAdd(&c[row * n + col], part);
    }
}
