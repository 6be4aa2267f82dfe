#include <fmt/core.h>

#include "gui/panels/guide.hpp"

namespace hiplab::gui {
namespace {

// A tick once it is finished, and until then a ring that closes.
void draw_tally(const Ui& ui, ImVec2 middle, course::Tally tally) {
    if (tally.is_finished()) return draw_tick(middle, ui.theme.em * 0.72F, ui.colours().good);
    if (tally.done == 0) return;
    constexpr float quarter = 1.5708F;
    const float radius = ui.theme.em * 0.26F, thickness = ui.theme.em / 9;
    const float share = static_cast<float>(tally.done) / static_cast<float>(tally.total);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircle(middle, radius + 0.5F, with_alpha(ui.colours().faint, 0.4F), 16, thickness);
    canvas.PathArcTo(middle, radius, -quarter, (4 * share - 1) * quarter, 16);
    canvas.PathStroke(ui.colours().accent, 0, thickness);
}

}  // namespace

void list_lessons(const GuideScreen& screen) {
    Ui& ui = screen.ui;
    Workbench& bench = screen.bench;
    const StyleScope tight(ImGuiStyleVar_ItemSpacing, {item_gap(), ui.em(0.24F)});
    const float room = width_left();
    for (const auto& lesson : bench.controls.course().lessons) {
        const course::Tally tally = screen.tutor.records().progress.tally(*lesson);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const std::string title = ui.shorten(lesson->title, room - (tally.done > 0 ? ui.em(0.6F) : 0));
        const IdScope id(lesson->id.c_str());
        if (ui.item(title, lesson == bench.request().lesson && !bench.shows_program()))
            bench.choose_lesson(lesson);
        const std::string done = fmt::format("{} of {} done", tally.done, tally.total);
        if (tally.done > 0 && ImGui::IsItemVisible())
            ui.record("progress " + lesson->id, tally.is_finished() ? "finished" : done);
        ui.tooltip((title != lesson->title ? lesson->title + "\n" : "") + lesson->summary +
                   (tally.done > 0 ? "\n" + done : ""));
        draw_tally(ui, corner + ImVec2(room - ui.em(0.15F), ui.em(0.6F)), tally);
    }
    ImGui::Separator();
    const bool has_program = !bench.program.files().empty();
    if (ui.item(has_program ? "Your program" : "Your program…", bench.shows_program()))
        has_program ? bench.show_program() : ask_for_program(screen);
    ui.tooltip("A whole program, with its own main()");
}

}  // namespace hiplab::gui
