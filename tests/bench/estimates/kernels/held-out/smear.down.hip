// The mean of the fifteen pixels below.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    int sum = 0;
    for (int k = 0; k < 15; ++k) sum += in[min(y + k, height - 1) * width + x];
    out[y * width + x] = sum / 15;
}
