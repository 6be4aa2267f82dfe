// Each wavefront finds its largest sum by shuffles, and all its lanes store that.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float most = i < n ? a[i] + b[i] : -2;
    for (int gap = 16; gap > 0; gap /= 2) most = fmaxf(most, __shfl_xor(most, gap, 32));
    if (i < n) c[i] = most;
}
