// The lesson's launches so far, newest first. A click goes back to one's settings.
#include <array>

#include "base/units.hpp"
#include "gui/panels/panels.hpp"
#include "lab/wording.hpp"

namespace hiplab::gui {
namespace {

constexpr std::array columns{"#", "Variant", "Size", "Block", "Grid", "Result", "Kernel", "Rate", "Device"};

// Returns whether it was clicked.
bool draw_row(Ui& ui, const History::Entry& entry) {
    const lab::Result& result = entry.result;
    const lab::Request& request = result.request;
    const bool has_shape = !request.variant->is_library;
    const std::array<std::string, columns.size() - 1> cells{
        request.variant->title,
        lab::describe_size(request),
        has_shape ? format_shape(request.block) : "",
        has_shape ? format_shape(result.plan.grid) : "",
        lab::summarise(result),
        result.timings.kernel ? format_milliseconds(result.timings.kernel->median) : "",
        lab::describe_rate(result),
        request.device.id()};

    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const std::string number = std::to_string(entry.number);
    const bool clicked = ImGui::Selectable(number.c_str(), false, ImGuiSelectableFlags_SpanAllColumns);
    ui.tooltip("Click to go back to these settings.");
    std::string row;
    for (const std::string& cell : cells) {
        ImGui::TableNextColumn();
        ui.text(cell, &cell == &cells[4] ? verdict_colour(ui, result) : 0);
        row += cell + "|";
    }
    ui.record("launch " + number, row);
    return clicked;
}

}  // namespace

void draw_history(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    align_right(ui.button_width("Clear"));
    if (ui.button("Clear", "Forget this lesson's launches")) bench.clear_history();

    std::optional<lab::Request> chosen;
    ImGui::PushFont(ui.fonts().small);
    const bool on_cpu = !bench.request().device.is_gpu();
    const std::string caveat = ui.wrap(lab::cpu_time_caveat, ImGui::GetContentRegionAvail().x);
    const float note = on_cpu ? ImGui::CalcTextSize(caveat.c_str()).y + ImGui::GetStyle().ItemSpacing.y : 0;
    if (ImGui::BeginTable("history", columns.size(),
                          ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY |
                              ImGuiTableFlags_SizingFixedFit,
                          {0, -note})) {
        ImGui::TableSetupScrollFreeze(0, 1);
        ImGui::TableNextRow();
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, ui.colours().panel);
        for (const char* column : columns) {
            ImGui::TableNextColumn();
            ui.text(column, ui.colours().faint);
        }
        for (const History::Entry& entry : bench.history().entries()) {
            if (draw_row(ui, entry)) chosen = entry.result.request;
        }
        ImGui::EndTable();
    }
    if (on_cpu) ui.text(caveat, ui.colours().faint);
    ImGui::PopFont();
    if (chosen) bench.restore(*chosen);
}

}  // namespace hiplab::gui
