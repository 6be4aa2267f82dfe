// Every variant at the present size, side by side.
#include <algorithm>

#include "base/units.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/bar_chart.hpp"
#include "lab/wording.hpp"

namespace hiplab::gui {
namespace {

Bar bar_of(const course::Variant& variant, const lab::Result* result) {
    Bar bar{variant.title, variant.about, 0, "not run yet"};
    if (result == nullptr) return bar;
    bar.figure = lab::summarise(*result);
    if (!result->is_correct() || !result->timings.kernel) return bar;
    bar.figure = lab::describe_rate(*result) + " in " + format_milliseconds(result->timings.kernel->median);
    bar.value = 1 / result->timings.kernel->median;
    if (!variant.is_library) bar.remark = "With a block of " + format_shape(result->request.block) + ".";
    return bar;
}

}  // namespace

void draw_variants(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const lab::Request& request = bench.request();
    align_right(ui.button_width("Run all"));
    ImGui::BeginDisabled(bench.is_comparing());
    if (ui.button("Run all", "Launch every variant at this size")) bench.compare_variants();
    ImGui::EndDisabled();

    std::vector<Bar> bars;
    for (const auto& variant : bench.variants())
        bars.push_back(bar_of(*variant, bench.history().latest(request, *variant)));
    ImGui::BeginChild("variants");
    std::string note = "At a size of " + lab::describe_size(request) + ". ";
    if (request.device.is_gpu()) {
        const auto fastest = std::ranges::max_element(bars, {}, &Bar::value);
        fastest->is_subject = fastest->value > 0;
        bar_chart(ui, bars);
        note += "Measured " + request.device.where() + ". A longer bar is faster.";
    } else {
        // A CPU ranks them differently from a GPU, so there are figures but no bars and no winner.
        bar_chart(ui, bars, false);
        note += lab::cpu_time_caveat;
    }
    ui.paragraph(note, ui.colours().faint, ui.fonts().small);
    ui.record("variants note", note);
    ImGui::EndChild();
}

}  // namespace hiplab::gui
