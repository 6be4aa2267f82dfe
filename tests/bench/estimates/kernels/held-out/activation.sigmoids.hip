// Eight layers of a one-neuron network.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = a[i], bias = b[i];
    for (int layer = 0; layer < 8; ++layer) x = 1 / (1 + expf(-3 * x - bias));
    c[i] = x;
}
