// What each of GLFW's keys means, to the window and to the editor.
#pragma once

#include "gui/platform/shortcuts.hpp"

namespace hiplab::gui {

// GLFW names keys by their places on an American keyboard. This gives the one with the same letter on it.
int key_by_label(int key, int scan_code);

std::optional<Shortcut> shortcut_of(int key, int modifiers);
std::optional<Keystroke> stroke_of(int key, int modifiers);
Keystroke stroke_of(unsigned code_point);

}  // namespace hiplab::gui
