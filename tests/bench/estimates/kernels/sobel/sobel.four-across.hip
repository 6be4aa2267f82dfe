// Each thread makes four pixels in a row and stores them as one word. The width is a multiple of 4.
#include <hip/hip_runtime.h>

__device__ int pixel(const unsigned char* in, int x, int y, int width, int height) {
    return in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int left = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (left >= width || y >= height) return;
    unsigned word = 0;
    for (int k = 0; k < 4; ++k) {
        int x = left + k;
        auto at = [&](int dx, int dy) { return pixel(in, x + dx, y + dy, width, height); };
        int gx = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
        int gy = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
        word |= unsigned(min(int(sqrtf(float(gx * gx + gy * gy)) + 0.5f), 255)) << 8 * k;
    }
    *reinterpret_cast<unsigned*>(out + y * width + left) = word;
}
