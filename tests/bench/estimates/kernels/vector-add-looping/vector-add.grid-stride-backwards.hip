// A grid-stride loop over float2 pairs, from the last to the first. n is even.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = n / 2 - 1 - i; j >= 0; j -= gridDim.x * blockDim.x) {
        float2 p = reinterpret_cast<const float2*>(a)[j];
        float2 q = reinterpret_cast<const float2*>(b)[j];
        reinterpret_cast<float2*>(c)[j] = make_float2(p.x + q.x, p.y + q.y);
    }
}
