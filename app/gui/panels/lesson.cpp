// The lesson's text, its kernel and its CPU loop.
#include <fmt/core.h>

#include "gui/panels/panels.hpp"
#include "lab/figures.hpp"

namespace hiplab::gui {
namespace {

// A line's cost is its share of the compute unit's cycles, of which a memory line or a pass takes as many as
// four instructions.
Margin cost_margin(const protocol::Profile& profile) {
    const auto cost = [](const protocol::Counts& counts) {
        return counts.instructions + 4 * (counts.cache_lines + counts.shared_passes);
    };
    double most = 1;
    for (const auto& [line, counts] : profile.lines) most = std::max(most, cost(counts));
    Margin margin;
    for (const auto& [line, counts] : profile.lines) {
        const double share = cost(counts) / cost(profile.total);
        std::string meaning = fmt::format("About {:.0f}% of the kernel's work.{}", 100 * share,
                                          counts.divergent_branches > 0 ? " Lanes part ways here." : "");
        for (const lab::Figure& figure : lab::list_figures(counts, profile.wavefront)) {
            if (figure.value > 0) meaning += "\n" + figure.name + ": " + figure.text;
        }
        margin[line] = {fmt::format("{:.0f}%{}", 100 * share, counts.divergent_branches > 0 ? " Y" : ""),
                        meaning, cost(counts) / most, counts.divergent_branches > 0};
    }
    return margin;
}

// The margin goes with the tab that is open under the verdict.
Margin find_margin(const Screen& screen) {
    Margin margin;
    if (screen.view.result_tab == "Counts" || screen.view.result_tab == "Limits") {
        if (const protocol::Profile* profile = screen.bench.insights().profile())
            margin = cost_margin(*profile);
    } else if (const lab::Result* traced = screen.view.follows_thread() ? ask_trace(screen) : nullptr;
               traced != nullptr && traced->insight) {
        for (const auto& [line, times] : traced->insight_as<protocol::Trace>()->lines) {
            margin[line] = {fmt::format("{}×", times), "How often the chosen thread ran this line.", 1};
        }
    }
    return margin;
}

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
    view.kernel.draw(ui, variant.source, is_same ? result->findings : std::vector<protocol::Finding>(),
                     is_same ? find_margin(screen) : Margin());
}

}  // namespace

void draw_lesson(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const course::Lesson& lesson = *bench.request().lesson;
    ui.tabs({"Lesson", "Kernel", "CPU loop", "Assembly"}, view.lesson_tab);
    if (view.lesson_tab == "Assembly") return draw_assembly(screen);
    if (view.lesson_tab == "Kernel") return draw_kernel(screen);
    if (view.lesson_tab == "CPU loop") return view.loop.draw(ui, lesson.loop_source, {});
    ImGui::BeginChild(lesson.id.c_str());
    view.lesson_text.draw(ui, lesson.text);
    ImGui::EndChild();
    ui.record("lesson text", lesson.id);
}

}  // namespace hiplab::gui
