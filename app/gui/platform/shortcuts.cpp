#include "gui/platform/shortcuts.hpp"

namespace hiplab::gui {

bool turns_page(Shortcut shortcut) {
    return shortcut == Shortcut::Forward || shortcut == Shortcut::Back || shortcut == Shortcut::NextLesson ||
           shortcut == Shortcut::PreviousLesson;
}

std::optional<Shortcut> turn_of(const Keystroke& stroke, bool with_arrows) {
    using Key = Keystroke::Key;
    if (stroke.control || stroke.shift) return std::nullopt;
    if (stroke.key == Key::PageDown || (with_arrows && (stroke.key == Key::Right || stroke.key == Key::Down)))
        return Shortcut::Forward;
    if (stroke.key == Key::PageUp || (with_arrows && (stroke.key == Key::Left || stroke.key == Key::Up)))
        return Shortcut::Back;
    return std::nullopt;
}

std::optional<std::size_t> choice_of(const Keystroke& stroke) {
    const bool is_digit = stroke.letter.size() == 1 && stroke.letter[0] >= '1' && stroke.letter[0] <= '9';
    return is_digit ? std::optional(static_cast<std::size_t>(stroke.letter[0] - '1')) : std::nullopt;
}

}  // namespace hiplab::gui
