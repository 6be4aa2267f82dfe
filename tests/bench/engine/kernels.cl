// The lessons' kernels in OpenCL C, statement for statement, for PoCL and Oclgrind.
#define TILE 16
#define BLOCK 256

kernel void vector_add(global const float* a, global const float* b, global float* c, int n) {
    int i = get_global_id(0);
    if (i < n) c[i] = a[i] + b[i];
}

kernel void sobel_naive(global const uchar* in, global uchar* out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    int left = max(x - 1, 0), right = min(x + 1, width - 1);
    int above = max(y - 1, 0) * width, here = y * width, below = min(y + 1, height - 1) * width;
    int nw = in[above + left], n = in[above + x], ne = in[above + right];
    int w = in[here + left], e = in[here + right];
    int sw = in[below + left], s = in[below + x], se = in[below + right];
    int gx = (ne + 2 * e + se) - (nw + 2 * w + sw);
    int gy = (sw + 2 * s + se) - (nw + 2 * n + ne);
    out[here + x] = min((int)(sqrt((float)(gx * gx + gy * gy)) + 0.5f), 255);
}

kernel void sobel_tiled(global const uchar* in, global uchar* out, int width, int height, local uchar* tile) {
    int block_x = get_local_size(0), block_y = get_local_size(1);
    int tile_width = block_x + 2, tile_height = block_y + 2;
    int first_x = get_group_id(0) * block_x, first_y = get_group_id(1) * block_y;
    int tx = get_local_id(0), ty = get_local_id(1);
    for (int j = ty; j < tile_height; j += block_y) {
        int y = min(max(first_y + j - 1, 0), height - 1);
        for (int i = tx; i < tile_width; i += block_x) {
            int x = min(max(first_x + i - 1, 0), width - 1);
            tile[j * tile_width + i] = in[y * width + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    int x = first_x + tx, y = first_y + ty;
    if (x >= width || y >= height) return;
    local const uchar* above = &tile[ty * tile_width + tx];
    local const uchar* here = above + tile_width;
    local const uchar* below = here + tile_width;
    int gx = (above[2] + 2 * here[2] + below[2]) - (above[0] + 2 * here[0] + below[0]);
    int gy = (below[0] + 2 * below[1] + below[2]) - (above[0] + 2 * above[1] + above[2]);
    out[y * width + x] = min((int)(sqrt((float)(gx * gx + gy * gy)) + 0.5f), 255);
}

kernel void matmul_naive(global const float* a, global const float* b, global float* c, int n) {
    int col = get_global_id(0), row = get_global_id(1);
    if (row >= n || col >= n) return;
    float sum = 0.0f;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

kernel void matmul_tiled(global const float* a, global const float* b, global float* c, int n) {
    local float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int tx = get_local_id(0), ty = get_local_id(1);
    int col = get_group_id(0) * TILE + tx, row = get_group_id(1) * TILE + ty;
    float sum = 0.0f;
    for (int base = 0; base < n; base += TILE) {
        bool in_a = row < n && base + tx < n, in_b = base + ty < n && col < n;
        a_tile[ty][tx] = in_a ? a[row * n + base + tx] : 0;
        b_tile[ty][tx] = in_b ? b[(base + ty) * n + col] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; ++k) sum += a_tile[ty][k] * b_tile[k][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < n && col < n) c[row * n + col] = sum;
}

// OpenCL 1.2 has no atomic addition of floats. A CPU does it in this way in any case.
void add_atomically(global float* total, float amount) {
    global int* bits = (global int*)total;
    for (int seen = 0, guess = 1; seen != guess;) {
        guess = seen;
        seen = atomic_cmpxchg(bits, guess, as_int(as_float(guess) + amount));
    }
}

kernel void tree_sum(global const float* in, global float* total, int n) {
    local float sums[BLOCK];
    int t = get_local_id(0), i = get_group_id(0) * BLOCK + t;
    sums[t] = i < n ? in[i] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int upper = BLOCK / 2; upper > 0; upper /= 2) {
        if (t < upper) sums[t] += sums[t + upper];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) add_atomically(total, sums[0]);
}

int escape(float c_re, float c_im, int limit) {
    float re = 0.0f, im = 0.0f;
    int turn = 0;
    while (turn < limit && fma(re, re, im * im) <= 4.0f) {
        float next_re = fma(re, re, fma(-im, im, c_re));
        im = fma(2.0f * re, im, c_im);
        re = next_re;
        ++turn;
    }
    return turn;
}

kernel void mandelbrot(global int* turns, int width, int height, float mid_re, float mid_im, float pitch, int limit) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    float re = fma((float)(x - width / 2), pitch, mid_re);
    float im = fma((float)(y - height / 2), pitch, mid_im);
    turns[y * width + x] = escape(re, im, limit);
}
