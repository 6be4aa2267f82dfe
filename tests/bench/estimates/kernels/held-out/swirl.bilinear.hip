// Turns the picture by a small angle, mixing four pixels for each.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    float u = fminf(fmaxf(0.98f * x + 0.17f * y, 0), width - 2),
          v = fminf(fmaxf(0.98f * y - 0.17f * x, 0), height - 2);
    const unsigned char* p = in + int(v) * width + int(u);
    float s = u - floorf(u), t = v - floorf(v);
    out[y * width + x] = (p[0] * (1 - s) + p[1] * s) * (1 - t) + (p[width] * (1 - s) + p[width + 1] * s) * t;
}
