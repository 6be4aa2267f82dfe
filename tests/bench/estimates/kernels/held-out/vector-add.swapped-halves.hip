// Goes through shared memory, where each thread adds for another.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float left[1024], right[1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int other = blockDim.x - 1 - threadIdx.x, its = blockIdx.x * blockDim.x + other;
    if (i < n) left[threadIdx.x] = a[i], right[threadIdx.x] = b[i];
    __syncthreads();
    if (its < n) c[its] = left[other] + right[other];
}
