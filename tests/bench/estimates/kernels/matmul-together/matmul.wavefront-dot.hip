// Thirty-two threads share one element and total it by shuffles. The block is 32 wide, and the grid n wide.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n) return;
    float sum = 0.0f;
    for (int k = threadIdx.x; k < n; k += 32) sum += a[row * n + k] * b[k * n + col];
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down(sum, offset, 32);
    if (threadIdx.x == 0) c[row * n + col] = sum;
}
