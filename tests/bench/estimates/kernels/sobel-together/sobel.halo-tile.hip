// The block loads its pixels and their halo into a shared tile. The block is at most 32x32.
#include <hip/hip_runtime.h>

__device__ int pixel(const unsigned char* in, int x, int y, int width, int height) {
    return in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    __shared__ unsigned char tile[34][34];
    int left = blockIdx.x * blockDim.x;
    int top = blockIdx.y * blockDim.y;
    int span = blockDim.x + 2;
    int cells = span * (blockDim.y + 2);
    for (int i = threadIdx.y * blockDim.x + threadIdx.x; i < cells; i += blockDim.x * blockDim.y) {
        tile[i / span][i % span] = pixel(in, left + i % span - 1, top + i / span - 1, width, height);
    }
    __syncthreads();
    int x = left + threadIdx.x;
    int y = top + threadIdx.y;
    if (x >= width || y >= height) return;
    auto at = [&](int dx, int dy) { return int(tile[threadIdx.y + 1 + dy][threadIdx.x + 1 + dx]); };
    int gx = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
    int gy = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
    out[y * width + x] = min(int(sqrtf(float(gx * gx + gy * gy)) + 0.5f), 255);
}
