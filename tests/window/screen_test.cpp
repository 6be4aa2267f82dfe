// What the display itself shows, which the window patches, must be what drawing everything afresh gives.
#include <gmock/gmock.h>

#include <span>

#include "support/desktop.hpp"

// Last, since they define macros with everyday names.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace hiplab::test {
namespace {

class OnScreen : public testing::Test {
protected:
    std::string pixels() const {
        XImage* image = XGetImage(server.get(), root(), 0, 0, 1280, 720, 0xffffff, ZPixmap);
        std::string bytes(image->data, static_cast<std::size_t>(image->bytes_per_line) * 720);
        XDestroyImage(image);
        return bytes;
    }

    Window root() const { return DefaultRootWindow(server.get()); }

    void resize(unsigned width, unsigned height) const {
        Window unused = 0, *children = nullptr;
        unsigned count = 0;
        XQueryTree(server.get(), root(), &unused, &unused, &children, &count);
        for (const Window child : std::span(children, count)) XResizeWindow(server.get(), child, width, height);
        XFree(children);
        XSync(server.get(), False);
    }

    // A new size has the whole window drawn and swapped.
    std::string drawn_afresh(const Desktop& desktop) const {
        const int x = desktop.find("Help").x;
        resize(1200, 700);
        EXPECT_TRUE(eventually([&] { return desktop.find("Help").x < x; }));
        resize(1280, 720);
        EXPECT_TRUE(eventually([&] { return desktop.find("Help").x == x; }));
        return pixels();
    }

    // It is tried again in case a late result has changed the window between the two.
    void expect_no_stale_pixel(const Desktop& desktop, const std::function<void()>& use) const {
        for (int attempt = 0; attempt < 3; ++attempt) {
            use();
            desktop.xdotool({"mousemove", "2", "2"});
            desktop.find("Help");
            const std::string patched = pixels();
            if (patched == drawn_afresh(desktop)) return;
        }
        FAIL() << "the patched window differs from one that is drawn afresh";
    }

    const VirtualDisplay display;
    const std::unique_ptr<Display, int (*)(Display*)> server{XOpenDisplay(display.name.c_str()), XCloseDisplay};
};

TEST_F(OnScreen, MenusDialogsAndZoomingLeaveNothingBehind) {
    const Desktop desktop(display, {"--lesson", "sobel", "--size", "320x180"});
    EXPECT_SHOWS(desktop, "sign", "tick");
    const std::string first = pixels();
    expect_no_stale_pixel(desktop, [&] {
        desktop.click("Help");
        desktop.press({"Escape"});
        desktop.click("Device");
        desktop.click("term Size");
        desktop.click("CPU loop");
        desktop.point("view out");
        desktop.xdotool({"click", "--repeat", "3", "4"});
    });
    EXPECT_TRUE(pixels() != first) << "the window shows no change at all";
}

TEST_F(OnScreen, AWindowThatGrowsIsFilledAndOneThatWasCoveredIsShownAgain) {
    const Desktop desktop(display, {"--lesson", "threads"}, "1100x650");
    EXPECT_SHOWS(desktop, "sign", "tick");
    desktop.xdotool({"mousemove", "2", "2"});
    resize(1280, 720);
    // Its first and last pixels are both the background.
    EXPECT_TRUE(eventually([&] {
        const std::string all = pixels();
        return all.ends_with(all.substr(0, 4)) && all[0] != 0;
    }));
    std::string before;
    EXPECT_TRUE(eventually([&] {
        desktop.find("Help");
        before = pixels();
        const Window cover = XCreateSimpleWindow(server.get(), root(), 100, 100, 800, 500, 0, 0, 0xff0000);
        XMapWindow(server.get(), cover);
        EXPECT_TRUE(pixels() != before);
        XDestroyWindow(server.get(), cover);
        XSync(server.get(), False);
        desktop.xdotool({"mousemove", "2", "2"});
        return pixels() == before;
    }));
}

}  // namespace
}  // namespace hiplab::test
