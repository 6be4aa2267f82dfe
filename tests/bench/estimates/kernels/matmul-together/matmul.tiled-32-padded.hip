// b's tile is transposed and padded against bank conflicts. Block 32xY, Y divides 32; n a multiple of 32.
#include <hip/hip_runtime.h>

constexpr int TILE = 32;

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE + 1];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0.0f;
    for (int first = 0; first < n; first += TILE) {
        tile_a[ty][tx] = a[row * n + first + tx];
        for (int k = ty; k < TILE; k += blockDim.y) tile_b[tx][k] = b[(first + k) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; ++k) sum += tile_a[ty][k] * tile_b[tx][k];
        __syncthreads();
    }
    c[row * n + col] = sum;
}
