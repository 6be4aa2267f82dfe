// Sums are handed round the block through ten rows of a 40 KB shared array, with a barrier after each.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float stage[10][1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    int next = (t + 1) % blockDim.x;
    stage[0][t] = i < n ? a[i] + b[i] : 0.0f;
    __syncthreads();
    for (int row = 1; row < 10; ++row) {
        stage[row][next] = stage[row - 1][t];
        __syncthreads();
    }
    if (i < n) c[i] = stage[9][(t + 9) % blockDim.x];
}
