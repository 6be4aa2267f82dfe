// A whole program's estimated schedule, to scale: a bar for each copy and launch, in a lane for each engine.
#pragma once

#include "gui/widgets/ui.hpp"
#include "lab/launch/program/program.hpp"

namespace hiplab::gui {

// Gives the step that was clicked.
std::optional<std::size_t> draw_schedule(Ui& ui, const estimate::Gpu& gpu,
                                         const std::vector<estimate::ProgramStep>& steps, std::size_t chosen);

}  // namespace hiplab::gui
