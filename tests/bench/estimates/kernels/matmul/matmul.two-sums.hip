// Even and odd terms are added up apart. The size is even.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || column >= n) return;
    float even = 0, odd = 0;
    for (int k = 0; k + 1 < n; k += 2) {
        even += a[row * n + k] * b[k * n + column];
        odd += a[row * n + k + 1] * b[(k + 1) * n + column];
    }
    c[row * n + column] = even + odd;
}
