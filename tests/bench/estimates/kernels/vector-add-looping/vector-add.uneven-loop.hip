// Each thread also loops for a time that depends on its data.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = 0.5f;
    int turns = int(fabsf(a[i]) * 200);
    for (int k = 0; k < turns; ++k) x = x * 0.99f + 0.001f * k;
    c[i] = x < 1000 ? a[i] + b[i] : x;
}
