// The middle one of nine pixels, by sorting them.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int values[9];
    for (int k = 0; k < 9; ++k)
        values[k] = in[min(max(y + k / 3 - 1, 0), height - 1) * width + min(max(x + k % 3 - 1, 0), width - 1)];
    for (int i = 0; i < 5; ++i) {
        for (int j = i + 1; j < 9; ++j) {
            int low = min(values[i], values[j]);
            values[j] = max(values[i], values[j]);
            values[i] = low;
        }
    }
    out[y * width + x] = values[4];
}
