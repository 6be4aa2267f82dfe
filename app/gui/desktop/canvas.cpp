#include "gui/desktop/canvas.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>

#include <algorithm>
#include <utility>

#include <GLFW/glfw3.h>
#include <string_view>
#include "media/picture.hpp"

// glad must come first.

namespace hiplab::gui {

Canvas::Canvas() {
    glGenFramebuffers(1, &framebuffer_);
    glGenRenderbuffers(1, &pixels_);
}

Canvas::~Canvas() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteRenderbuffers(1, &pixels_);
}

std::vector<Area> Canvas::draw(ImDrawData& frame, ImU32 background, std::span<const ImTextureID> repainted) {
    const auto width = static_cast<int>(frame.DisplaySize.x * frame.FramebufferScale.x),
               height = static_cast<int>(frame.DisplaySize.y * frame.FramebufferScale.y);
    if (std::exchange(background_, background) != background || has_texture_work(frame)) spoil();
    std::vector<Area> areas = damage_.find(frame, repainted);
    if (areas.empty()) return areas;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (width != width_ || height != height_) {
        width_ = width;
        height_ = height;
        glBindRenderbuffer(GL_RENDERBUFFER, pixels_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_);
    }
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(background);
    glClearColor(colour.x, colour.y, colour.z, 1);
    glEnable(GL_SCISSOR_TEST);
    for (const Area& area : areas) {
        glScissor(area.left, height - area.bottom, area.right - area.left, area.bottom - area.top);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glDisable(GL_SCISSOR_TEST);
    confine(frame, areas);
    ImGui_ImplOpenGL3_RenderDrawData(&frame);
    return areas;
}

void Canvas::copy_to_window(const Area& area) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    // Some drivers look at the window's size only when this is called.
    glViewport(0, 0, width_, height_);
    const int low = height_ - area.bottom, high = height_ - area.top;
    glBlitFramebuffer(area.left, low, area.right, high, area.left, low, area.right, high, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

std::string Canvas::as_png() const {
    const std::size_t row = static_cast<std::size_t>(width_) * 3;
    Bytes pixels(row * static_cast<std::size_t>(height_));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width_, height_, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    // OpenGL's rows run from the bottom up.
    for (std::uint8_t *top = pixels.data(), *bottom = top + pixels.size() - row; top < bottom;
         top += row, bottom -= row) {
        std::swap_ranges(top, top + row, bottom);
    }
    return media::encode_png(static_cast<std::uint32_t>(width_), static_cast<std::uint32_t>(height_), 3,
                             pixels.data());
}

namespace {

template <class Function>
Function* find_function(const char* name) {
    return reinterpret_cast<Function*>(glfwGetProcAddress(name));
}

}  // namespace

Presenter::Presenter(GLFWwindow* window) : window_(window) {
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (!renderer.starts_with("llvmpipe") || glfwExtensionSupported("GLX_MESA_copy_sub_buffer") == GLFW_FALSE)
        return;
    display_ = find_function<void*()>("glXGetCurrentDisplay")();
    drawable_ = find_function<unsigned long()>("glXGetCurrentDrawable")();
    send_part_ = find_function<std::remove_pointer_t<decltype(send_part_)>>("glXCopySubBufferMESA");
}

void Presenter::show(const Canvas& canvas, std::span<const Area> stale) const {
    if (stale.empty()) return;
    const Area whole = canvas.whole();
    if (send_part_ == nullptr || stale.front() == whole) {
        canvas.copy_to_window(whole);
        return glfwSwapBuffers(window_);
    }
    for (const Area& area : stale) canvas.copy_to_window(area);
    for (const Area& area : stale) {
        send_part_(display_, drawable_, area.left, whole.bottom - area.bottom, area.right - area.left,
                   area.bottom - area.top);
    }
}

}  // namespace hiplab::gui
