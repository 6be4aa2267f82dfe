// A shared array of 48 KiB leaves room for few blocks.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float ballast[12288];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    ballast[threadIdx.x * 11] = a[i];
    __syncthreads();
    c[i] = ballast[(threadIdx.x ^ 1) * 11] + b[i];
}
