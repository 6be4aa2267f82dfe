// Guarded shared tiles as large as the block, which is square.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float left[1024], right[1024];
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int tile = blockDim.x, tx = threadIdx.x, ty = threadIdx.y;
    float sum = 0.0f;
    for (int first = 0; first < n; first += tile) {
        left[ty * tile + tx] = row < n && first + tx < n ? a[row * n + first + tx] : 0.0f;
        right[ty * tile + tx] = col < n && first + ty < n ? b[(first + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int k = 0; k < tile; ++k) sum += left[ty * tile + k] * right[k * tile + tx];
        __syncthreads();
    }
    if (row < n && col < n) c[row * n + col] = sum;
}
