// The window, wherever it is shown.
#pragma once

#include "gui/platform/display.hpp"
#include "gui/state/startup.hpp"

namespace hiplab::gui {

// Returns when the window is closed. `open` is given the size that is wanted, or zeros to suit the screen.
void run(Startup startup, const std::function<std::unique_ptr<Display>(int, int)>& open);

}  // namespace hiplab::gui
