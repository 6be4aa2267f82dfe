// Shared tiles, and a 4x4 patch for each thread. The block is 16x16 and n a multiple of 64.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float left[64][16], right[16][64];
    int tx = threadIdx.x, ty = threadIdx.y;
    int top = blockIdx.y * 64, side = blockIdx.x * 64;
    if (top >= n || side >= n) return;
    float sum[4][4] = {};
    for (int first = 0; first < n; first += 16) {
        for (int k = 0; k < 4; ++k) {
            left[ty + 16 * k][tx] = a[(top + ty + 16 * k) * n + first + tx];
            right[ty][tx + 16 * k] = b[(first + ty) * n + side + tx + 16 * k];
        }
        __syncthreads();
        for (int k = 0; k < 16; ++k) {
            for (int j = 0; j < 4; ++j) {
                for (int i = 0; i < 4; ++i) sum[j][i] += left[ty * 4 + j][k] * right[k][tx * 4 + i];
            }
        }
        __syncthreads();
    }
    for (int j = 0; j < 4; ++j) {
        for (int i = 0; i < 4; ++i) c[(top + ty * 4 + j) * n + side + tx * 4 + i] = sum[j][i];
    }
}
