// Threads are numbered through the whole grid, and find their pixel by dividing.
#include <hip/hip_runtime.h>

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    int block = blockIdx.y * gridDim.x + blockIdx.x;
    int i = (block * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (i >= width * height) return;
    int x = i % width, y = i / width;
    int left = max(x - 1, 0), right = min(x + 1, width - 1);
    const unsigned char *above = in + max(y - 1, 0) * width, *here = in + y * width,
                        *below = in + min(y + 1, height - 1) * width;
    int gx = above[right] + 2 * here[right] + below[right] - above[left] - 2 * here[left] - below[left];
    int gy = below[left] + 2 * below[x] + below[right] - above[left] - 2 * above[x] - above[right];
    out[i] = min(255, __float2int_rn(sqrtf(gx * gx + gy * gy)));
}
