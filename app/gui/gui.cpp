#include "gui/gui.hpp"
namespace hiplab::gui {
void run(Startup) {}
lab::Check diagnose_display() { return {}; }
}  // namespace hiplab::gui
