// One thread in eight works, sliding a window down eight rows.
#include <hip/hip_runtime.h>

__device__ int pixel(const unsigned char* in, int x, int y, int width, int height) {
    return in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int top = 8 * (blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= width || top >= height) return;
    int w[3][3];
    for (int i = 0; i < 3; ++i) {
        w[1][i] = pixel(in, x + i - 1, top - 1, width, height);
        w[2][i] = pixel(in, x + i - 1, top, width, height);
    }
    for (int y = top; y < min(top + 8, height); ++y) {
        for (int i = 0; i < 3; ++i) {
            w[0][i] = w[1][i];
            w[1][i] = w[2][i];
            w[2][i] = pixel(in, x + i - 1, y + 1, width, height);
        }
        int gx = w[0][2] + 2 * w[1][2] + w[2][2] - w[0][0] - 2 * w[1][0] - w[2][0];
        int gy = w[2][0] + 2 * w[2][1] + w[2][2] - w[0][0] - 2 * w[0][1] - w[0][2];
        out[y * width + x] = min(int(sqrtf(float(gx * gx + gy * gy)) + 0.5f), 255);
    }
}
