// A helper function mends each coordinate with an if.
#include <hip/hip_runtime.h>

__device__ float pixel(const unsigned char* in, int x, int y, int width, int height) {
    if (x < 0) x = 0;
    if (y < 0) y = 0;
    if (x >= width) x = width - 1;
    if (y >= height) y = height - 1;
    return in[y * width + x];
}

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float gx = 0, gy = 0;
    for (int j = -1; j <= 1; ++j) {
        for (int i = -1; i <= 1; ++i) {
            float value = pixel(in, x + i, y + j, width, height);
            gx += value * i * (j == 0 ? 2 : 1);
            gy += value * j * (i == 0 ? 2 : 1);
        }
    }
    out[y * width + x] = fminf(255, roundf(sqrtf(gx * gx + gy * gy)));
}
