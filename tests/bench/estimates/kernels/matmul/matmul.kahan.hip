// Compensated summation keeps the rounding error of each dot product small.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || col >= n) return;
    float sum = 0.0f;
    float lost = 0.0f;
    for (int k = 0; k < n; ++k) {
        float term = a[row * n + k] * b[k * n + col] - lost;
        float next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    c[row * n + col] = sum;
}
