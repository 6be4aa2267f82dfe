#include "gui/panels/panels.hpp"

namespace hiplab::gui {

void draw_lesson_list(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    ImGui::AlignTextToFramePadding();
    ui.text("Lessons", ui.colours().faint);
    ImGui::Spacing();
    for (const auto& lesson : bench.course().lessons) {
        if (ui.item(lesson->title, lesson == bench.request().lesson)) bench.choose_lesson(lesson);
        ui.tooltip(lesson->summary);
    }
}

}  // namespace hiplab::gui
