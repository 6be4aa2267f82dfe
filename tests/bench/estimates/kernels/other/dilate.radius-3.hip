// The brightest pixel within a disc.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int brightest = 0;
    for (int v = max(y - 3, 0); v <= min(y + 3, height - 1); ++v) {
        for (int u = max(x - 3, 0); u <= min(x + 3, width - 1); ++u) {
            if ((u - x) * (u - x) + (v - y) * (v - y) <= 9) brightest = max(brightest, in[v * width + u]);
        }
    }
    out[y * width + x] = brightest;
}
