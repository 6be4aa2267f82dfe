// Measures how soon the window shows a result, and how many frames a second it takes through a kernel.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/host.hpp"
#include "base/stopwatch.hpp"
#include "support/desktop.hpp"

namespace hiplab::test {
namespace {

constexpr const char* screen = "1600x900";

void print_row(const std::string& name, std::vector<double> values, const char* unit, const char* target) {
    std::ranges::sort(values);
    fmt::print("| {} | {:.2f} {} | {:.2f} to {:.2f} | {} |\n", name, values[values.size() / 2], unit,
               values.front(), values.back(), target);
}

void require_correct(const Desktop& desktop) {
    if (desktop.await("verdict", "Correct") != "Correct") throw std::runtime_error("the answer is not right");
}

// From starting the program to a frame that has the verdict, with nothing of hiplab's cached from before.
void measure_start(const VirtualDisplay& display, const std::string& lesson) {
    std::vector<double> seconds;
    for (int run = 0; run < 7; ++run) {
        const TempFolder cache;
        setenv("XDG_CACHE_HOME", cache.path.c_str(), 1);
        const Stopwatch stopwatch;
        const Desktop desktop(display, {"--lesson", lesson}, screen);
        require_correct(desktop);
        seconds.push_back(stopwatch.seconds());
    }
    print_row("First checked result, " + lesson, seconds, "s", "2 s at most");
}

// The window's own count of the frames that went through the kernel and were drawn, read once a second.
void measure_frames(const VirtualDisplay& display, const std::string& name, const Words& arguments) {
    const Desktop desktop(display, arguments, screen);
    require_correct(desktop);
    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::vector<double> rates;
    for (int second = 0; second < 7; ++second) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        const std::string text = desktop.await("frame rate", "fps");
        rates.push_back(std::stod(text.substr(text.find(' '))));
    }
    require_correct(desktop);
    print_row("Live 720p, " + name, rates, "fps", "15 fps at least");
}

void measure() {
    const VirtualDisplay display(screen);
    fmt::print("{}, {} cores, device {}, a {} window under Xvfb\n\n", host_processor_name(), host_cores(),
               device(), screen);
    fmt::print("| Job | Median of 7 | Range | Target |\n|---|---|---|---|\n");
    for (const char* lesson : {"vector-add", "sobel", "matmul"}) measure_start(display, lesson);
    measure_frames(display, "moving scene, naive", {"--scene"});
    measure_frames(display, "moving scene, tiled", {"--scene", "--variant", "tiled"});
    if (!find_program("ffmpeg")) return;
    const TempFolder folder;
    run_command(
        {"ffmpeg", "-f", "lavfi", "-i", "testsrc2=size=1280x720:rate=30:duration=4", folder / "clip.mp4"});
    measure_frames(display, "30 fps H.264 file, naive", {"--video", folder / "clip.mp4"});
}

}  // namespace
}  // namespace hiplab::test

int main() {
    try {
        hiplab::test::measure();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
