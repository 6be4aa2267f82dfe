// x and y are swapped within the block, and local tables give the coefficients. The block is square.
#include <hip/hip_runtime.h>

__device__ int pixel(const unsigned char* in, int x, int y, int width, int height) {
    return in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.y;
    int y = blockIdx.y * blockDim.y + threadIdx.x;
    if (x >= width || y >= height) return;
    const float across[9] = {-1, 0, 1, -2, 0, 2, -1, 0, 1};
    const float down[9] = {-1, -2, -1, 0, 0, 0, 1, 2, 1};
    float gx = 0.0f;
    float gy = 0.0f;
    for (int k = 0; k < 9; ++k) {
        float v = pixel(in, x + k % 3 - 1, y + k / 3 - 1, width, height);
        gx += across[k] * v;
        gy += down[k] * v;
    }
    out[y * width + x] = int(fminf(roundf(sqrtf(gx * gx + gy * gy)), 255.0f));
}
