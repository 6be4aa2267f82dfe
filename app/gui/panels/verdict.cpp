// Whether the answer is right, how long the kernel took, and what is going on meanwhile.
#include <fmt/core.h>

#include <array>

#include "base/units.hpp"
#include "gui/panels/panels.hpp"
#include "lab/figures.hpp"
#include "lab/wording.hpp"

namespace hiplab::gui {
namespace {

// Quicker work than this shows no progress, which would only flicker.
constexpr double quiet_seconds = 0.4;

enum class Sign : std::uint8_t { Tick, Cross, Dots };

void draw_sign(Ui& ui, Sign sign, ImU32 colour) {
    const float side = ui.em(1.3F), unit = side / 10;
    const ImVec2 middle = ImGui::GetCursorScreenPos() + ImVec2(side, side) * 0.5F;
    ImGui::Dummy({side, side});
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(middle, side / 2, colour, 24);
    const auto at = [&](float x, float y) { return middle + ImVec2(x, y) * unit; };
    const auto stroke = [&](std::initializer_list<ImVec2> points) {
        canvas.AddPolyline(points.begin(), static_cast<int>(points.size()), ui.colours().panel, 0, unit * 1.1F);
    };
    if (sign == Sign::Tick) {
        stroke({at(-2.4F, 0.1F), at(-0.7F, 1.8F), at(2.5F, -1.7F)});
    } else if (sign == Sign::Cross) {
        stroke({at(-2, -2), at(2, 2)});
        stroke({at(-2, 2), at(2, -2)});
    } else {
        for (const float x : {-2.3F, 0.0F, 2.3F})
            canvas.AddCircleFilled(at(x, 0), unit * 0.7F, ui.colours().panel);
    }
    ImGui::SameLine();
}

void draw_headline(Ui& ui, Sign sign, ImU32 colour, const std::string& headline) {
    draw_sign(ui, sign, colour);
    ui.text(headline, colour, ui.fonts().heading);
    ui.record("verdict", headline);
}

// `reason` is why the kernel takes the time that it does, if that is worth saying.
void draw_explanation(Ui& ui, const std::string& text, const std::string& reason) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    ImGui::BeginChild("explanation");
    if (!reason.empty()) {
        ui.paragraph(reason, 0, ui.fonts().small);
        ui.record("reason", reason);
    }
    ui.paragraph(text, reason.empty() ? 0 : ui.colours().faint, ui.fonts().small);
    ui.record("explanation", text);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

std::string describe_progress(const protocol::Progress& progress) {
    switch (progress.phase) {
        case protocol::Phase::Preparing: return "Preparing the device and the inputs.";
        case protocol::Phase::Compiling: return "Compiling the kernel.";
        case protocol::Phase::Copying: return "Copying between the host and the device.";
        case protocol::Phase::Running: break;
    }
    if (progress.blocks == 0) return "The kernel is running.";
    return fmt::format("The kernel is running: {} of {} done.", format_count(progress.blocks_done),
                       format_count(progress.blocks, "block"));
}

void draw_cancel(const Screen& screen) {
    align_right(screen.ui.button_width("Cancel"));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, screen.ui.em(0.15F)});
    if (screen.ui.button("Cancel", "Stop this launch (Esc)")) screen.bench.cancel();
    ImGui::PopStyleVar();
}

void draw_progress(const Screen& screen, const lab::Launcher::Activity& activity) {
    Ui& ui = screen.ui;
    draw_headline(ui, Sign::Dots, ui.colours().accent, fmt::format("Working, {:.1f} s", activity.seconds));
    draw_cancel(screen);
    ui.text(describe_progress(activity.progress), 0, ui.fonts().small);
    ui.record("progress", describe_progress(activity.progress));
    if (activity.progress.blocks == 0) return;
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ui.colours().accent);
    ImGui::ProgressBar(
        static_cast<float>(activity.progress.blocks_done) / static_cast<float>(activity.progress.blocks),
        {-1, ui.em(0.35F)}, "");
    ImGui::PopStyleColor();
}

std::string explain(const lab::Result& result) {
    if (result.trouble) {
        const std::string reason = as_sentence(result.trouble->reason);
        if (result.trouble->cause == lab::Trouble::Cause::TooLarge) return reason + " Choose a smaller size.";
        if (result.trouble->cause == lab::Trouble::Cause::TooSlow)
            return reason + " Choose a smaller size, or start hiplab with a longer --timeout.";
        return reason;
    }
    if (!result.findings.empty()) return lab::describe_finding(result.findings.front());
    if (result.verdict) return lab::explain_verdict(result);
    return result.awaits_verdict
               ? "The kernel is done. The CPU loop is still working out the answer to check it against."
               : "The CPU loop was stopped before it had the answer.";
}

void draw_time(Ui& ui, const lab::Result& result) {
    const lab::KernelTime time = lab::leading_time(result);
    if (time.text.empty()) return;
    const lab::Device& device = result.request.device;
    const std::string text =
        time.text + " " +
        (device.is_gpu() ? device.where() : "on " + result.request.gpu->label() + ", estimated") +
        (time.rate.empty() ? "" : ", " + time.rate);
    ImGui::SameLine(0, ui.em(0.9F));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.em(0.22F));
    ui.text_within(ImGui::GetContentRegionAvail().x - (result.awaits_verdict ? ui.em(4.5F) : 0), text);
    ui.record("time", text);
}

}  // namespace

ImU32 verdict_colour(const Ui& ui, const lab::Result& result) {
    if (result.is_correct()) return ui.colours().good;
    const bool undecided = result.trouble ? result.trouble->cause == lab::Trouble::Cause::Cancelled
                                          : !result.verdict && result.findings.empty();
    return undecided ? ui.colours().faint : ui.colours().bad;
}

float verdict_height(const Screen& screen) {
    constexpr float lines = 3;
    const Fonts& fonts = screen.ui.fonts();
    return (fonts.heading->FontSize + lines * fonts.small->FontSize) * ImGui::GetIO().FontGlobalScale +
           ImGui::GetStyle().ItemSpacing.y + screen.ui.em(0.4F);
}

void draw_verdict(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const lab::Launcher::Activity activity = bench.activity();
    if (activity.running) ui.redraw_within(std::max(0.1, quiet_seconds - activity.seconds));
    const lab::Result* result = bench.judged();
    if (activity.running && activity.seconds > quiet_seconds &&
        !(bench.pictures().is_playing() && activity.seconds < 2)) {
        return draw_progress(screen, activity);
    }
    if (result == nullptr)
        return draw_headline(ui, Sign::Dots, ui.colours().faint,
                             bench.is_stale() ? "Not launched" : "Starting…");

    const ImU32 colour = bench.is_stale() ? ui.colours().faint : verdict_colour(ui, *result);
    const bool failed = verdict_colour(ui, *result) == ui.colours().bad;
    draw_headline(ui,
                  result->is_correct() ? Sign::Tick
                  : failed             ? Sign::Cross
                                       : Sign::Dots,
                  colour, lab::summarise(*result));
    draw_time(ui, *result);
    if (result->awaits_verdict && !bench.pictures().is_playing()) draw_cancel(screen);
    const bool outdated =
        bench.is_stale() && !(result->trouble && result->trouble->cause == lab::Trouble::Cause::Cancelled);
    draw_explanation(
        ui,
        outdated ? "This is an earlier launch. Press Launch to run the settings that you have now."
                 : explain(*result),
        result->is_correct() && result->estimate && !outdated
            ? (result->request.device.is_gpu() ? "By the estimate for " + result->request.gpu->name + ": "
                                               : "") +
                  result->estimate->reason
            : "");
}

}  // namespace hiplab::gui
