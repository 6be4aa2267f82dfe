// Puts the canvas on the screen. A GPU swaps whole frames in step with the display. A software renderer would
// spend most of a frame's time on copying them, so there only the changed areas are sent, if it can do that.
#pragma once

#include "gui/desktop/canvas.hpp"

struct GLFWwindow;

namespace hiplab::gui {

class Presenter {
public:
    // The window's OpenGL context must be the current one.
    explicit Presenter(GLFWwindow* window);

    // The screen shows the canvas already, but for the `stale` areas.
    void show(const Canvas& canvas, std::span<const Area> stale) const;

private:
    GLFWwindow* window_;
    // GLX_MESA_copy_sub_buffer's call, and what it takes, without Xlib's headers.
    void (*send_part_)(void* display, unsigned long drawable, int x, int y, int width, int height) = nullptr;
    void* display_ = nullptr;
    unsigned long drawable_ = 0;
};

}  // namespace hiplab::gui
