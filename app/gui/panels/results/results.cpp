// The tabs under the verdict. Printed text gets one only when there is any.
#include <utility>

#include "base/text.hpp"
#include "gui/panels/panels.hpp"

namespace hiplab::gui {

void draw_printed(Ui& ui, std::string_view name, const std::string& text, bool is_cut) {
    if (is_cut) ui.text("It printed more than this, which was not kept.", ui.colours().faint, ui.fonts().small);
    text.empty() ? ui.text("It printed nothing.", ui.colours().faint) : ui.text(text, 0, ui.fonts().code);
    ui.record(name, trim(text).substr(0, 200));
}

void draw_results(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const lab::Result* result = bench.results.latest();
    // What a program prints is its answer, so that comes first.
    const Tab first = bench.request().variant->has_buffers() ? Tab::Timings : Tab::Printed;
    if (const Tab before = std::exchange(view.first_tab, first);
        view.result_tab == before && view.may_leave_tab)
        view.result_tab = first;
    view.may_leave_tab = true;
    // Findings come to the front of the first tab, and it returns once they are mended.
    const bool has_findings = result != nullptr && !result->findings.empty();
    if ((has_findings || !bench.session().checker().is_pending()) &&
        std::exchange(view.had_findings, has_findings) != has_findings) {
        if (has_findings && view.result_tab == first && result->request.variant != view.steps_variant)
            view.raised_tab = view.result_tab = Tab::Findings;
        if (!has_findings && view.result_tab == view.raised_tab) view.result_tab = first;
    }
    draw_tabs(screen, view.result_tab, has_findings ? std::optional(Tab::Findings) : std::nullopt);
    if (view.result_tab != view.raised_tab) view.raised_tab.reset();
    if (view.result_tab == Tab::History) return draw_view(screen, Tab::History);
    if (result == nullptr) return;
    const ChildScope tab(title_of(view.result_tab).c_str(), {}, ImGuiWindowFlags_HorizontalScrollbar);
    draw_view(screen, view.result_tab);
}

}  // namespace hiplab::gui
