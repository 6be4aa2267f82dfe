// Strips of the right matrix go through shared memory. Blocks are up to 32 threads wide.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    __shared__ float strip[32][32];
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int first = 0; first < n; first += 32) {
        for (int k = threadIdx.y; k < 32; k += blockDim.y)
            strip[k][threadIdx.x] = first + k < n && column < n ? b[(first + k) * n + column] : 0;
        __syncthreads();
        if (row < n) {
            for (int k = 0; k < min(32, n - first); ++k) sum += a[row * n + first + k] * strip[k][threadIdx.x];
        }
        __syncthreads();
    }
    if (row < n && column < n) c[row * n + column] = sum;
}
