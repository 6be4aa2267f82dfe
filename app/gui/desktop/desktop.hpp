// The window on this machine's own screen.
#pragma once

#include "gui/gui.hpp"
#include "lab/doctor/diagnosis.hpp"

namespace hiplab::gui {

// Returns when the window is closed. Throws MachineError if none can be opened.
void run_on_desktop(Startup startup);

lab::Diagnosis diagnose_display();

}  // namespace hiplab::gui
