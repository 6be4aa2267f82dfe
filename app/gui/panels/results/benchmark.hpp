// The chart of a lesson's variants beside the library and the ceiling.
#pragma once

#include "gui/state/inside/benchmark.hpp"
#include "gui/widgets/ui.hpp"

namespace hiplab::gui {

void draw_benchmark(Ui& ui, const Benchmark::State& state);

}  // namespace hiplab::gui
