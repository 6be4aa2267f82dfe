// Each thread adds one long run of consecutive elements.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int threads = gridDim.x * blockDim.x;
    int length = (n + threads - 1) / threads;
    for (int j = i * length; j < min((i + 1) * length, n); ++j) c[j] = a[j] + b[j];
}
