// Each row starts its sum at another place, and wraps round with a remainder.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || col >= n) return;
    float sum = 0.0f;
    for (int step = 0; step < n; ++step) {
        int k = (step + row) % n;
        sum += a[row * n + k] * b[k * n + col];
    }
    c[row * n + col] = sum;
}
