// Each block also reduces its squared sums in a shared tree. The block is a power of two.
#include <hip/hip_runtime.h>

__device__ float squared_norm;

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    __shared__ float squares[1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int t = threadIdx.x;
    float sum = 0.0f;
    if (i < n) {
        sum = a[i] + b[i];
        c[i] = sum;
    }
    squares[t] = sum * sum;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half) squares[t] += squares[t + half];
        __syncthreads();
    }
    if (t == 0) atomicAdd(&squared_norm, squares[0]);
}
