// The sums of loop.cpp, in the same order, on every core and
// in patches that stay in the cache. `hiplab bench` checks
// with this, since one core needs a minute for n = 4096.
#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

constexpr int rows = 32, cols = 128;

void patch(const float* a, const float* b, float* c, int n,
           int top, int left) {
    int height = std::min(rows, n - top);
    int width = std::min(cols, n - left);
    double sums[rows][cols] = {}, line[cols] = {};
    for (int k = 0; k < n; ++k) {
        std::copy_n(b + k * n + left, width, line);
        for (int y = 0; y < height; ++y) {
            double factor = a[(top + y) * n + k];
            for (int x = 0; x < cols; ++x) {
                sums[y][x] += factor * line[x];
            }
        }
    }
    for (int y = 0; y < height; ++y) {
        std::copy_n(sums[y], width, c + (top + y) * n + left);
    }
}

void matmul(const float* a, const float* b, float* c, int n) {
    int down = (n + rows - 1) / rows;
    int patches = down * ((n + cols - 1) / cols);
    std::atomic<int> taken = 0;
    auto work = [&] {
        for (int i = taken++; i < patches; i = taken++) {
            patch(a, b, c, n, i % down * rows,
                  i / down * cols);
        }
    };
    int cores = std::thread::hardware_concurrency();
    std::vector<std::thread> helpers;
    for (int i = 1; i < std::min(cores, 32); ++i) {
        helpers.emplace_back(work);
    }
    work();
    for (std::thread& helper : helpers) helper.join();
}
