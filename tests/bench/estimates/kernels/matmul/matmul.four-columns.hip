// A thread makes four neighbours in a row, and reads the left matrix once for them.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x), row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || first + 3 >= n) return;
    float sums[4] = {};
    for (int k = 0; k < n; ++k) {
        float left = a[row * n + k];
        for (int j = 0; j < 4; ++j) sums[j] += left * b[k * n + first + j];
    }
    for (int j = 0; j < 4; ++j) c[row * n + first + j] = sums[j];
}
