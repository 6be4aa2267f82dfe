// Each block counts its part of a picture that is all one shade in shared memory first.
#include <hip/hip_runtime.h>

__device__ unsigned bins[256];

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {
    __shared__ unsigned own[256];
    for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) own[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height; i += gridDim.x * blockDim.x)
        atomicAdd(&own[in[i] / width], 1u);
    __syncthreads();
    for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) {
        if (own[bin] != 0) atomicAdd(&bins[bin], own[bin]);
    }
}
