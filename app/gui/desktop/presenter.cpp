#include "gui/desktop/presenter.hpp"

#include <glad/gl.h>
// glad must come first.
#include <GLFW/glfw3.h>

#include <string_view>

namespace hiplab::gui {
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
