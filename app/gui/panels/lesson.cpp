// The lesson's text, its kernel and its CPU loop.
#include "gui/panels/panels.hpp"

namespace hiplab::gui {
namespace {

void draw_kernel(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const course::Variant& variant = *bench.request().variant;
    if (variant.is_library) {
        ui.paragraph(variant.about);
        ui.paragraph(
            "There is no kernel of ours to read. The library brings many of its own, and picks one, with its "
            "grid and block, "
            "to suit the size and the device.",
            ui.colours().faint);
        return;
    }
    const lab::Result* result = bench.result();
    const bool is_same = result != nullptr && result->request.variant == bench.request().variant;
    view.kernel.draw(ui, variant.source, is_same ? result->findings : std::vector<protocol::Finding>());
}

}  // namespace

void draw_lesson(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const course::Lesson& lesson = *bench.request().lesson;
    ui.tabs({"Lesson", "Kernel", "CPU loop"}, view.lesson_tab);
    if (view.lesson_tab == "Kernel") return draw_kernel(screen);
    if (view.lesson_tab == "CPU loop") return view.loop.draw(ui, lesson.loop_source, {});
    ImGui::BeginChild(lesson.id.c_str());
    view.lesson_text.draw(ui, lesson.text);
    ImGui::EndChild();
    ui.record("lesson text", lesson.id);
}

}  // namespace hiplab::gui
