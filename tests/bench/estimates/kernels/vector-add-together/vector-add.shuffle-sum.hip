// Each group of 32 also totals its sums by shuffles, and adds that to one global total.
#include <hip/hip_runtime.h>

__device__ float total;

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? a[i] + b[i] : 0.0f;
    if (i < n) c[i] = sum;
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down(sum, offset, 32);
    if (threadIdx.x % 32 == 0) atomicAdd(&total, sum);
}
