// Opens a file in the learner's own editor.
#pragma once

#include <filesystem>

namespace hiplab::gui {

// Uses $VISUAL, $EDITOR or the desktop's choice, and waits a moment to see whether it starts. The editor
// outlives hiplab. Throws MachineError.
void open_in_outside_editor(const std::filesystem::path& file);

}  // namespace hiplab::gui
