// Two elements at a time, with a last odd one on its own.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (2 * i + 1 < n) {
        float2 x = reinterpret_cast<const float2*>(a)[i], y = reinterpret_cast<const float2*>(b)[i];
        reinterpret_cast<float2*>(c)[i] = make_float2(x.x + y.x, x.y + y.y);
    } else if (2 * i < n) {
        c[2 * i] = a[2 * i] + b[2 * i];
    }
}
