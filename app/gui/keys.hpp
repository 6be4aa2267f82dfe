// What each of GLFW's keys means, to the window and to the editor.
#pragma once

#include "gui/desktop/window.hpp"

namespace hiplab::gui {

// GLFW names keys by their places on an American keyboard. This gives the one with the same letter on it.
int key_by_label(int key, int scan_code);

std::optional<Shortcut> shortcut_of(int key, int modifiers);
bool turns_page(Shortcut shortcut);
std::optional<Keystroke> stroke_of(int key, int modifiers);
Keystroke stroke_of(unsigned code_point);

// What a key with no modifier means to a lesson, when nothing is being typed. Clickers send these.
std::optional<Shortcut> turn_of(const Keystroke& stroke, bool with_arrows);
// The choice that a digit picks, from 0.
std::optional<std::size_t> choice_of(const Keystroke& stroke);

}  // namespace hiplab::gui
