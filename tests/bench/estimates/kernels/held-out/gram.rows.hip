// The left matrix times the transpose of the right, so both are read along rows.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[column * n + k];
    c[row * n + column] = sum;
}
