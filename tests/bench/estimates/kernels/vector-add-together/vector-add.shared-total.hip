// Every thread also adds its sum to one shared float.
#include <hip/hip_runtime.h>

__device__ float totals[64];

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float total;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    if (i < n) {
        c[i] = a[i] + b[i];
        atomicAdd(&total, c[i]);
    }
    __syncthreads();
    if (threadIdx.x == 0) totals[blockIdx.x % 64] = total;
}
