// One size_t counts through the pixels, and a division finds the row.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    size_t block = blockIdx.y * gridDim.x + blockIdx.x;
    size_t i = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    size_t w = width, h = height;
    if (i >= w * h) return;
    size_t x = i % w, y = i / w;
    size_t left = x > 0 ? x - 1 : x, right = x + 1 < w ? x + 1 : x;
    size_t up = y > 0 ? y - 1 : y, down = y + 1 < h ? y + 1 : y;
    int gx = in[up * w + right] + 2 * in[y * w + right] + in[down * w + right] - in[up * w + left] -
             2 * in[y * w + left] - in[down * w + left];
    int gy = in[down * w + left] + 2 * in[down * w + x] + in[down * w + right] - in[up * w + left] -
             2 * in[up * w + x] - in[up * w + right];
    out[i] = min(int(sqrtf(gx * gx + gy * gy) + 0.5f), 255);
}
