// One expression a turn, with wide indices.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (size_t k = 0; k < size_t(n); ++k) sum = fmaf(a[size_t(row) * n + k], b[k * n + column], sum);
    c[size_t(row) * n + column] = sum;
}
