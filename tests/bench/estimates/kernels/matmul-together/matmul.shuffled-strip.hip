// Half the threads do two rows each and share a by shuffles. Block width and n are multiples of 32.
#include <hip/hip_runtime.h>

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
    if (row >= n || col >= n) return;
    int lane = threadIdx.x % 32;
    float upper = 0.0f;
    float lower = 0.0f;
    for (int first = 0; first < n; first += 32) {
        float p = a[row * n + first + lane];
        float q = a[(row + 1) * n + first + lane];
        for (int k = 0; k < 32; ++k) {
            float v = b[(first + k) * n + col];
            upper += __shfl(p, k, 32) * v;
            lower += __shfl(q, k, 32) * v;
        }
    }
    c[row * n + col] = upper;
    c[(row + 1) * n + col] = lower;
}
