// A whole program's estimated schedule, to scale: a bar for each copy and launch, in a lane for each engine.
#include <algorithm>
#include <array>

#include "estimate/schedule.hpp"
#include "estimate/wording.hpp"
#include "gui/panels/panels.hpp"

namespace hiplab::gui {
namespace {

// In the order of estimate::Engine.
constexpr std::array<std::pair<const char*, const char*>, 3> lanes{
    {{"Uploads", "A copy engine moves data to the device, one copy at a time, while kernels run."},
     {"Kernels", "The compute units. Launches take turns at them, unless their grids are small."},
     {"Downloads", "Another copy engine moves data back to the host."}}};

}  // namespace

std::optional<std::size_t> draw_schedule(Ui& ui, const Program::Run& run, std::size_t chosen) {
    const std::vector<estimate::ProgramStep>& steps = run.result.timeline;
    const double all_ms = estimate::elapsed_ms(steps);
    if (all_ms == 0) return std::nullopt;
    const FontScope small(ui.fonts().small);
    const float labels = ui.em(4.8F), width = std::max(1.0F, width_left() - labels),
                height = ImGui::GetTextLineHeight(), gap = ui.em(0.12F);
    const ImVec2 corner = ImGui::GetCursorScreenPos(), origin = corner + ImVec2(labels, 0);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    float top = 0;
    for (const auto& [name, meaning] : lanes) {
        ImGui::SetCursorScreenPos(corner + ImVec2(0, top));
        ui.term(name, meaning);
        canvas.AddRectFilled(origin + ImVec2(0, top), origin + ImVec2(width, top + height), ui.colours().well);
        top += height + gap;
    }
    ImGui::SetCursorScreenPos(origin);
    const bool is_clicked = ImGui::InvisibleButton("schedule", {width, top - gap});
    const std::string summary = estimate::describe_schedule(*run.request.gpu, steps);
    ui.record("schedule", summary);

    std::optional<std::size_t> clicked;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const estimate::ProgramStep& step = steps[index];
        const std::optional<estimate::Engine> engine = estimate::engine_of(step.activity.kind);
        if (!engine) continue;
        const auto along = [&](double ms) { return std::round(width * static_cast<float>(ms / all_ms)); };
        // A pixel is left free, so that steps which follow each other can be told apart.
        const ImVec2 from = origin + ImVec2(along(step.start_ms), (height + gap) * static_cast<float>(*engine)),
                     to = from + ImVec2(std::max(1.0F, along(step.end_ms) - along(step.start_ms) - 1), height);
        const ImU32 colour = *engine == estimate::Engine::Compute ? ui.colours().accent : ui.colours().builtin;
        canvas.AddRectFilled(from, to, with_alpha(colour, index == chosen ? 1 : 0.6F));
        if (is_clicked && ImGui::IsMouseHoveringRect(from, to)) clicked = index;
    }
    ui.text_within(width + labels, summary, ui.colours().faint, ui.fonts().small);
    return clicked;
}

}  // namespace hiplab::gui
