// Horizontal bars on one linear scale, each with its name and its figure.
#pragma once

#include "gui/widgets/ui.hpp"

namespace hiplab::gui {

struct Bar {
    std::string name, meaning;
    double value = 0;  // 0 for no bar.
    std::string figure, remark;
    bool is_subject = false;
    // A bar that does not set the scale is drawn broken off if it is too long.
    bool sets_scale = true;
};

void bar_chart(Ui& ui, const std::vector<Bar>& bars);

}  // namespace hiplab::gui
