// Reads the row of a four floats at a time. n is a multiple of 4.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= n || col >= n) return;
    const float4* quads = reinterpret_cast<const float4*>(a + row * n);
    float sum = 0.0f;
    for (int k = 0; k < n; k += 4) {
        float4 q = quads[k / 4];
        sum += q.x * b[k * n + col];
        sum += q.y * b[(k + 1) * n + col];
        sum += q.z * b[(k + 2) * n + col];
        sum += q.w * b[(k + 3) * n + col];
    }
    c[row * n + col] = sum;
}
