// The last frame, kept in a framebuffer of our own, since a window's is undefined once it has been shown.
#pragma once

#include <string>

#include "gui/desktop/damage.hpp"

struct GLFWwindow;

namespace hiplab::gui {

// It needs an OpenGL context for as long as it lives.
class Canvas {
public:
    Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas();

    // Draws what differs from the last frame, and returns where that is. It uses the frame up.
    std::vector<Area> draw(ImDrawData& frame, ImU32 background, std::span<const ImTextureID> repainted);
    // Has all of the next frame drawn.
    void spoil() { damage_.forget(); }
    Area whole() const { return {0, 0, width_, height_}; }
    // To the window's back buffer.
    void copy_to_window(const Area& area) const;
    std::string as_png() const;

private:
    unsigned framebuffer_ = 0, pixels_ = 0;
    int width_ = 0, height_ = 0;
    ImU32 background_ = 0;
    Damage damage_;
};

// Puts the canvas on the screen. A GPU swaps whole frames in step with the display. A software renderer would
// spend most of a frame's time on copying them, so there only the changed areas are sent, if it can do that.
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
