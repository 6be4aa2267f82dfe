// Stages only a in shared memory, 64 columns at a time. The block is at most 32 high.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float strip[32][64];
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0.0f;
    for (int first = 0; first < n; first += 64) {
        int count = min(64, n - first);
        for (int k = threadIdx.x; k < count; k += blockDim.x)
            strip[threadIdx.y][k] = row < n ? a[row * n + first + k] : 0.0f;
        __syncthreads();
        if (col < n) {
            for (int k = 0; k < count; ++k) sum += strip[threadIdx.y][k] * b[(first + k) * n + col];
        }
        __syncthreads();
    }
    if (row < n && col < n) c[row * n + col] = sum;
}
