// threadIdx.x goes down the rows, as it would through a matrix. The block must be square.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int y = blockIdx.y * blockDim.x + threadIdx.x;
    int x = blockIdx.x * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        int gx = 0, gy = 0;
        for (int j = -1; j <= 1; ++j) {
            for (int i = -1; i <= 1; ++i) {
                int value = in[min(max(y + j, 0), height - 1) * width + min(max(x + i, 0), width - 1)];
                gx += (j == 0 ? 2 * i : i) * value;
                gy += (i == 0 ? 2 * j : j) * value;
            }
        }
        out[y * width + x] = min(int(sqrtf(gx * gx + gy * gy) + 0.5f), 255);
    }
}
