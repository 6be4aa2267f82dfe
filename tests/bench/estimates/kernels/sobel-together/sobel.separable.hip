// Two passes through shared tiles of ints: across, then down. The block is at most 32x32.
#include <hip/hip_runtime.h>

__device__ int pixel(const unsigned char* in, int x, int y, int width, int height) {
    return in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    __shared__ int tile[34][34];
    __shared__ int smooth[34][32];
    __shared__ int slope[34][32];
    int tx = threadIdx.x;
    int ty = threadIdx.y;
    int left = blockIdx.x * blockDim.x;
    int top = blockIdx.y * blockDim.y;
    for (int j = ty; j < blockDim.y + 2; j += blockDim.y) {
        for (int i = tx; i < blockDim.x + 2; i += blockDim.x) {
            tile[j][i] = pixel(in, left + i - 1, top + j - 1, width, height);
        }
    }
    __syncthreads();
    for (int j = ty; j < blockDim.y + 2; j += blockDim.y) {
        smooth[j][tx] = tile[j][tx] + 2 * tile[j][tx + 1] + tile[j][tx + 2];
        slope[j][tx] = tile[j][tx + 2] - tile[j][tx];
    }
    __syncthreads();
    int x = left + tx;
    int y = top + ty;
    if (x >= width || y >= height) return;
    int gx = slope[ty][tx] + 2 * slope[ty + 1][tx] + slope[ty + 2][tx];
    int gy = smooth[ty + 2][tx] - smooth[ty][tx];
    out[y * width + x] = min(int(sqrtf(float(gx * gx + gy * gy)) + 0.5f), 255);
}
