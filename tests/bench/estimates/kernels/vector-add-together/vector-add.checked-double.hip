// Adds in double precision and counts the sums whose relative rounding error is large.
#include <hip/hip_runtime.h>

__device__ unsigned inexact;

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    double exact = double(a[i]) + double(b[i]);
    float rounded = float(exact);
    c[i] = rounded;
    double error = fabs(exact - rounded) / (fabs(exact) + 1e-30);
    if (error > 1e-6) atomicAdd(&inexact, 1u);
}
