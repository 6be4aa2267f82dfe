// Each thread computes two rows of one column and shares the loads of b. n is even.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
    if (row >= n || col >= n) return;
    float upper = 0.0f;
    float lower = 0.0f;
    for (int k = 0; k < n; ++k) {
        float v = b[k * n + col];
        upper += a[row * n + k] * v;
        lower += a[(row + 1) * n + k] * v;
    }
    c[row * n + col] = upper;
    c[(row + 1) * n + col] = lower;
}
