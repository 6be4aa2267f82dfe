// A thread makes two pixels, one above the other.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || 2 * y >= height) return;
    int across[4], smooth[4];
    for (int j = 0; j < 4; ++j) {
        const unsigned char* row = in + min(max(2 * y + j - 1, 0), height - 1) * width;
        int left = row[max(x - 1, 0)], right = row[min(x + 1, width - 1)];
        across[j] = right - left;
        smooth[j] = left + 2 * row[x] + right;
    }
    for (int j = 0; j < 2 && 2 * y + j < height; ++j) {
        float gx = across[j] + 2 * across[j + 1] + across[j + 2], gy = smooth[j + 2] - smooth[j];
        out[(2 * y + j) * width + x] = fminf(sqrtf(gx * gx + gy * gy) + 0.5f, 255);
    }
}
