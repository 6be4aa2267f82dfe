// A tree whose working threads are spread over all wavefronts.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float part[1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    part[t] = i < n ? a[i] : 0;
    __syncthreads();
    for (int gap = 1; gap < blockDim.x; gap *= 2) {
        if (t % (2 * gap) == 0) part[t] += part[t + gap];
        __syncthreads();
    }
    if (t == 0) c[blockIdx.x] = part[0];
}
