// A column of the tile lies in one bank. The block is 32xY, and the grid has one for each tile.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float tile[32][32];
    int left = blockIdx.x * 32, top = blockIdx.y * 32, t = threadIdx.x;
    for (int j = threadIdx.y; j < 32; j += blockDim.y) {
        if (left + t < n && top + j < n) tile[j][t] = a[(top + j) * n + left + t];
    }
    __syncthreads();
    for (int j = threadIdx.y; j < 32; j += blockDim.y) {
        if (top + t < n && left + j < n) c[(left + j) * n + top + t] = tile[t][j];
    }
}
