// Each block covers four times its width, one coalesced pass after another.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int first = blockIdx.x * blockDim.x * 4 + threadIdx.x;
    for (int pass = 0; pass < 4; ++pass) {
        int i = first + pass * blockDim.x;
        if (i < n) c[i] = a[i] + b[i];
    }
}
