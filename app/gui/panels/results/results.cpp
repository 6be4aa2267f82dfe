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
    const lab::Result* result = bench.result();
    std::vector<std::string> tabs{"Timings", "Findings", "Sweep",  "Threads",
                                  "Memory",  "Counts",   "Limits", "History"};
    // What a program prints is its answer, so that comes first.
    const bool is_program = bench.request().variant->is_program;
    if (is_program) {
        tabs.insert(tabs.begin(), "Printed");
    } else if (view.result_tab == "Printed" || (result != nullptr && !result->printed.empty())) {
        tabs.emplace_back("Printed");
    }
    const std::string& first = tabs.front();
    if (const std::string before = std::exchange(view.first_tab, first);
        view.result_tab == before && view.may_leave_tab)
        view.result_tab = first;
    view.may_leave_tab = true;
    // Findings come to the front of the first tab, and it returns once they are mended.
    const bool has_findings = result != nullptr && !result->findings.empty();
    if ((has_findings || !bench.checker().is_pending()) &&
        std::exchange(view.had_findings, has_findings) != has_findings) {
        if (has_findings && view.result_tab == first) view.result_tab = view.raised_tab = "Findings";
        if (!has_findings && view.result_tab == view.raised_tab) view.result_tab = first;
    }
    ui.tabs(tabs, view.result_tab, has_findings ? "Findings" : "");
    if (view.result_tab != view.raised_tab) view.raised_tab.clear();

    if (view.result_tab == "History") return draw_history(screen);
    if (result == nullptr) return;

    ImGui::BeginChild(view.result_tab.c_str(), {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    if (view.result_tab == "Timings") draw_timings(screen);
    if (view.result_tab == "Sweep") draw_sweep(screen);
    if (view.result_tab == "Threads") draw_threads(screen);
    if (view.result_tab == "Memory") draw_memory(screen);
    if (view.result_tab == "Counts") draw_counts(screen);
    if (view.result_tab == "Limits") draw_limits(screen);
    if (view.result_tab == "Findings") draw_findings(screen);
    if (view.result_tab == "Printed") draw_printed(ui, "printed", result->printed, result->printed_more);
    ImGui::EndChild();
}

}  // namespace hiplab::gui
