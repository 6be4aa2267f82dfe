// Each block's running totals, by doubling steps in shared memory.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float totals[1024];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    totals[t] = i < n ? a[i] + b[i] : 0;
    for (int step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        float before = t >= step ? totals[t - step] : 0;
        __syncthreads();
        totals[t] += before;
    }
    if (i < n) c[i] = totals[t];
}
