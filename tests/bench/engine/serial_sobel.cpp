// A beginner's Sobel as a plain loop, which clamps the indices of each neighbour. Prints its median time for a
// 1080p picture, in milliseconds.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

namespace {

constexpr int width = 1920, height = 1080;

[[gnu::noinline]] void sobel(const unsigned char* __restrict in, unsigned char* __restrict out) {
    const auto pixel = [in](int x, int y) -> int {
        return in[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
    };
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int rising = pixel(x + 1, y - 1) - pixel(x - 1, y + 1);
            const int falling = pixel(x + 1, y + 1) - pixel(x - 1, y - 1);
            const int gx = falling + rising + 2 * (pixel(x + 1, y) - pixel(x - 1, y));
            const int gy = falling - rising + 2 * (pixel(x, y + 1) - pixel(x, y - 1));
            const float strength = std::sqrt(static_cast<float>(gx * gx + gy * gy));
            out[y * width + x] = static_cast<unsigned char>(std::min(strength + 0.5F, 255.0F));
        }
    }
}

}  // namespace

int main() {
    std::vector<unsigned char> in(std::size_t{width} * height), out(in.size());
    std::ranges::generate(in, std::minstd_rand());
    std::vector<double> times(15);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        sobel(in.data(), out.data());
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::ranges::sort(times);
    std::printf("%.3f\n", times[times.size() / 2]);
}
