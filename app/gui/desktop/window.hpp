// The system's window, with OpenGL and Dear ImGui running in it.
#pragma once

#include <imgui.h>

#include <array>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "gui/desktop/presenter.hpp"
#include "gui/state/editing/keystroke.hpp"

struct GLFWwindow;

namespace hiplab::gui {

enum class Shortcut : std::uint8_t {
    Launch,
    Open,
    Save,
    FullScreen,
    Escape,
    Pause,
    Larger,
    Smaller,
    Help,
    Find,
    Glossary,
    Projector,
    Controls,
    Results,
    Share,
    CopyLine,
    Forward,
    Back,
    NextLesson,
    PreviousLesson,
    Kernel,
    Test,
    Hint,
    Solution,
};

// What came in since the last frame, besides what ImGui is told.
struct Events {
    std::vector<Shortcut> shortcuts;
    std::vector<Keystroke> typed, claimed;
    std::vector<std::filesystem::path> dropped;
};

// GLFW's library, and a window with an OpenGL context. Throws MachineError, saying which cannot be had.
class GlContext {
public:
    // A width of 0 suits the screen.
    GlContext(int width, int height);

    GLFWwindow* handle() const { return window_.get(); }
    std::string describe() const;

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    } library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

class Window {
public:
    Window(int width, int height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // Sleeps until there is input, `wake` is called or the time is up. Returns whether there was input.
    bool wait(double seconds);
    // May be called from any thread while a Window exists.
    static void wake();
    bool is_closing() const;
    void stay_open();

    ImVec2 size() const;
    // Framebuffer pixels for each of the window's: above 1 where the system does the scaling, as Wayland does.
    float density() const;
    // How much larger the system wants things, less what it does itself.
    float content_scale() const;
    void set_full_screen(bool full);

    void reload_fonts();
    // While the editor `has_keys`, they go to it, all that have come, and not to ImGui. Otherwise ImGui gets
    // all but those that the caller `claims`.
    using Claim = std::function<bool(const Keystroke&)>;
    Events begin_frame(bool has_keys, const Claim& claims);
    // `repainted` are the textures that have new contents. Also saves the frame as a PNG, if a file is named.
    void end_frame(ImU32 background, std::span<const ImTextureID> repainted,
                   const std::filesystem::path& screenshot);

private:
    struct Input {
        std::function<void()> tell_imgui;
        std::optional<Keystroke> stroke = {};
        std::optional<Shortcut> shortcut = {};
        std::optional<ImVec2> click_place = {};
    };

    void listen();
    // Returns where the pointer was, if the last of them is a button's.
    std::optional<ImVec2> feed_inputs(bool editor_has_keys, const Claim& claims);

    GlContext context_;
    Canvas canvas_;
    Presenter presenter_{context_.handle()};
    Events events_;
    bool had_input_ = false;
    int whole_frames_due_ = 1;  // These are shown in full, whatever has changed in them.
    // ImGui 1.86 sees only the state of the keys and buttons at each frame, so it is given one change a frame.
    std::deque<Input> inputs_;
    std::optional<ImVec2> pointer_;
    std::array<bool, ImGuiMouseButton_COUNT> buttons_{};
    struct {
        int x, y, width, height;
    } windowed_{};
};

}  // namespace hiplab::gui
