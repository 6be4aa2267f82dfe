// From starting the program to a frame that has the verdict, with empty caches: hiplab's and Mesa's.
#include "bench/window/jobs.hpp"

namespace hiplab::test {

void measure_start(const VirtualDisplay& display) {
    print_head({"From `hiplab` to a first result", "Median of 5", "Range", "Target"});
    for (const std::string lesson : {"", "vector-add", "sobel", "matmul"}) {
        std::vector<double> seconds;
        for (int run = 0; run < 5; ++run) {
            const TempFolder cache;
            const Stopwatch stopwatch;
            const Desktop desktop(display, lesson.empty() ? Words{} : Words{"--lesson", lesson}, screen,
                                  {"XDG_CACHE_HOME=" + cache.path.string(), hiplab_path()});
            await_text(desktop, "verdict", "Correct");
            seconds.push_back(stopwatch.seconds());
        }
        fmt::print("| {} | {} | 1 s at most |\n", lesson.empty() ? "The first lesson" : lesson,
                   median_and_range(seconds, 2, "s"));
    }
}

}  // namespace hiplab::test
