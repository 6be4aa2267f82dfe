// From each move of the pointer to the end of the frame that shows its new value, while every core runs a
// launch. That is at least the frame's own time, and includes any wait for a core.
#include <algorithm>
#include <thread>

#include "bench/window/jobs.hpp"

// Last, since it defines macros with everyday names.
#include <X11/Xlib.h>

namespace hiplab::test {

void measure_drag(const VirtualDisplay& display) {
    const Desktop desktop(display, {"--lesson", "matmul", "--size", "4096", "--timeout", "3600"}, screen);
    await_text(desktop, "progress", "The kernel is running");
    const std::unique_ptr<Display, int (*)(Display*)> server(XOpenDisplay(display.name.c_str()), XCloseDisplay);
    const Widget slider = desktop.find("Size slider");
    desktop.point("Size slider", 0.99);
    desktop.xdotool({"mousedown", "1"});

    std::vector<double> delays;
    for (int move = 0; move < 150; ++move) {
        const std::string before = desktop.text("Size");
        const Stopwatch stopwatch;
        XWarpPointer(server.get(), None, DefaultRootWindow(server.get()), 0, 0, 0, 0,
                     slider.x + slider.width * (move % 2 == 0 ? 92 : 97) / 100, slider.y + slider.height / 2);
        XFlush(server.get());
        await_closely("a new size", [&] { return desktop.text("Size") != before; });
        delays.push_back(stopwatch.milliseconds());
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    // Each launch is long enough to be cancelled for the next, so the drag also meets new runners and
    // compilers.
    await_text(desktop, "verdict", "Working");
    desktop.xdotool({"mouseup", "1"});
    print_head({"Dragging during a long launch", "Median of 150", "Range", "Target"});
    fmt::print("| From a move to its frame | {} | 50 ms at most, each |\n", median_and_range(delays, 0, "ms"));
}

}  // namespace hiplab::test
