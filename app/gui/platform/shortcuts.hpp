// What keys can mean, wherever the window is shown.
#pragma once

#include <cstdint>
#include <optional>

#include "gui/state/editing/keystroke.hpp"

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

bool turns_page(Shortcut shortcut);

// What a key with no modifier means to a lesson, when nothing is being typed. Clickers send these.
std::optional<Shortcut> turn_of(const Keystroke& stroke, bool with_arrows);
// The choice that a digit picks, from 0.
std::optional<std::size_t> choice_of(const Keystroke& stroke);

}  // namespace hiplab::gui
