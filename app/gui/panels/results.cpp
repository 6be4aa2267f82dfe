// The tabs under the verdict. Findings and printed text get one only when there are any.
#include "base/text.hpp"
#include "gui/panels/panels.hpp"

namespace hiplab::gui {
namespace {

void draw_findings(const Screen& screen, const lab::Result& result) {
    Ui& ui = screen.ui;
    for (const protocol::Finding& finding : result.findings) {
        ImGui::PushID(&finding);
        ImGui::AlignTextToFramePadding();
        ui.text(name_of(finding.kind), ui.colours().bad, ui.fonts().bold);
        if (finding.line != 0) {
            ImGui::SameLine();
            if (ui.button("Show line " + std::to_string(finding.line))) screen.view.lesson_tab = "Kernel";
        }
        ui.paragraph(finding.message);
        ui.record("finding", finding.message);
        if (!finding.detail.empty()) ui.text(finding.detail, ui.colours().faint, ui.fonts().code);
        ImGui::PopID();
    }
}

void draw_printed(Ui& ui, const lab::Result& result) {
    if (result.printed_more)
        ui.text("The kernel printed more than this, which was not kept.", ui.colours().faint, ui.fonts().small);
    ui.text(result.printed, 0, ui.fonts().code);
    ui.record("printed", trim(result.printed).substr(0, 200));
}

}  // namespace

void draw_results(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const lab::Result* result = bench.result();
    std::vector<std::string> tabs{"Timings", "Sweep", "Threads", "Memory", "Counts", "Limits", "History"};
    // With nothing timed, the findings take the first tab's place.
    if (result != nullptr && !result->findings.empty()) tabs.front() = "Findings";
    if (result != nullptr && !result->printed.empty()) tabs.emplace_back("Printed");
    ui.tabs(tabs, view.result_tab);

    if (view.result_tab == "History") return draw_history(screen);
    if (result == nullptr) return;

    ImGui::BeginChild(view.result_tab.c_str(), {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    if (view.result_tab == "Timings") draw_timings(screen);
    if (view.result_tab == "Sweep") draw_sweep(screen);
    if (view.result_tab == "Threads") draw_threads(screen);
    if (view.result_tab == "Memory") draw_memory(screen);
    if (view.result_tab == "Counts") draw_counts(screen);
    if (view.result_tab == "Limits") draw_limits(screen);
    if (view.result_tab == "Findings") draw_findings(screen, *result);
    if (view.result_tab == "Printed") draw_printed(ui, *result);
    ImGui::EndChild();
}

}  // namespace hiplab::gui
