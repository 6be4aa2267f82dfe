// One thread in sixteen works, on a 4x4 patch held in registers. n is a multiple of 4.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    int row = 4 * (blockIdx.y * blockDim.y + threadIdx.y);
    if (row >= n || col >= n) return;
    float sum[4][4] = {};
    for (int k = 0; k < n; ++k) {
        for (int j = 0; j < 4; ++j) {
            for (int i = 0; i < 4; ++i) sum[j][i] += a[(row + j) * n + k] * b[k * n + col + i];
        }
    }
    for (int j = 0; j < 4; ++j) {
        for (int i = 0; i < 4; ++i) c[(row + j) * n + col + i] = sum[j][i];
    }
}
