#include "gui/widgets/data/bar_chart.hpp"

#include <algorithm>

namespace hiplab::gui {

void bar_chart(Ui& ui, const std::vector<Bar>& bars) {
    double scale = 0;
    float name_width = ui.em(4), figure_width = ui.em(4.6F);
    for (const Bar& bar : bars) {
        if (bar.sets_scale) scale = std::max(scale, bar.value);
        name_width = std::max(name_width, ui.text_width(bar.name));
        figure_width = std::max(figure_width, ui.text_width(bar.figure, ui.fonts().bold));
    }
    const float left = ImGui::GetCursorPosX(), figure_end = left + name_width + ui.em(0.6F) + figure_width;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const Bar& bar : bars) {
        ui.term(bar.name, bar.meaning);
        ImFont* font = bar.is_subject ? ui.fonts().bold : ui.fonts().regular;
        ImGui::SameLine();
        ImGui::SetCursorPosX(figure_end - ui.text_width(bar.figure, font));
        ui.text(bar.figure, bar.value > 0 ? 0 : ui.colours().faint, font).record("figure " + bar.name);

        ImGui::SameLine(0, ui.em(0.7F));
        const ImVec2 corner = ImGui::GetCursorScreenPos(), size(std::max(1.0F, width_left()), ui.em());
        ImGui::Dummy(size);
        ui.tooltip(bar.remark);
        if (bar.value <= 0) continue;
        const bool broken = bar.value > scale;
        const float length = broken ? size.x : std::max(2.0F, size.x * static_cast<float>(bar.value / scale));
        const ImU32 colour = bar.is_subject ? ui.colours().accent
                                            : with_alpha(ui.colours().faint, bar.sets_scale ? 0.65F : 0.25F);
        canvas.AddRectFilled(corner + ImVec2(0, ui.em(0.12F)), corner + ImVec2(length, size.y - ui.em(0.12F)),
                             colour, ui.em(0.15F));
        if (!broken) continue;
        for (const float back : {1.5F, 1.1F}) {
            const ImVec2 top = corner + ImVec2(length - ui.em(back), 0);
            canvas.AddLine(top + ImVec2(ui.em(0.35F), 0), top + ImVec2(0, size.y), ui.colours().panel,
                           ui.theme.em / 6);
        }
    }
}

}  // namespace hiplab::gui
