// Each thread sums a stride, each 32 by shuffles, and then one atomic.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) sum += a[i];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down(sum, gap, 32);
    if (threadIdx.x % 32 == 0) atomicAdd(c, sum);
}
