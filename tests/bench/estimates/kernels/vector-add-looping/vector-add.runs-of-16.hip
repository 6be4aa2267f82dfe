// One thread in sixteen works, on a run of sixteen consecutive elements that starts off alignment.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > (n + 2) / 16) return;
    int first = 16 * i - 3;
    int last = min(first + 16, n);
    for (int j = max(first, 0); j < last; ++j) c[j] = a[j] + b[j];
}
