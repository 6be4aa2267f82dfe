// Walks two pointers from the end of the row and the column.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || column >= n) return;
    const float *left = a + row * n + n - 1, *right = b + (n - 1) * n + column;
    float sum = 0;
    for (int k = n; k > 0; --k, --left, right -= n) sum += *left * *right;
    c[row * n + column] = sum;
}
