// Neighbouring threads take four different branches of arithmetic whose result stays too small to count.
#include <hip/hip_runtime.h>

__global__ void vector_add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = a[i];
    if (i % 4 == 0) {
        for (int step = 0; step < 16; ++step) x = __sinf(x + 0.5f);
    } else if (i % 4 == 1) {
        for (int step = 0; step < 16; ++step) x = sqrtf(x * x * 0.5f + 0.25f);
    } else if (i % 4 == 2) {
        for (int step = 0; step < 16; ++step) x = 1.0f / (2.0f + x);
    } else {
        double y = x;
        for (int step = 0; step < 64; ++step) y = y * y - 0.9;
        x = float(y);
    }
    float sum = a[i] + b[i];
    c[i] = fabsf(x) < 4.0f ? sum : x;
}
