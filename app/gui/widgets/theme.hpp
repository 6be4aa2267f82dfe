// Colours, fonts and sizes. Every length in the window is a multiple of `em`, so that all of it scales
// together.
#pragma once
#include "gui/platform/imgui.hpp"

namespace hiplab::gui {

struct Palette {
    ImU32 window, panel, well, control, hover, line;
    ImU32 text, faint, accent, on_accent;
    ImU32 good, bad;
    ImU32 keyword, type, builtin, number, comment, directive;
};

// Orange and violet stay apart, from each other and from gray and teal, in every common kind of colour
// blindness.
constexpr ImU32 wrong_colour = IM_COL32(255, 138, 0, 255);
constexpr ImU32 unwritten_colour = IM_COL32(124, 77, 255, 255);
// The thread or the point that is being looked at, and what it touches.
constexpr ImU32 chosen_colour = IM_COL32(255, 60, 160, 255);

struct Fonts {
    ImFont *regular, *bold, *italic, *small, *heading, *code;
};

class Theme {
public:
    // `scale` is 1 for text of the usual size, and `density` the framebuffer's pixels for each of the window's.
    // Call between frames. Returns whether the fonts were rebuilt, so that their texture must be too.
    bool apply(bool dark, float scale, float density);

    Palette colours{};
    Fonts fonts{};
    float em = 0;

private:
    bool dark_ = true;
    float density_ = 0;
};

constexpr float usual_em = 17;

ImU32 with_alpha(ImU32 colour, float alpha);

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }

}  // namespace hiplab::gui
