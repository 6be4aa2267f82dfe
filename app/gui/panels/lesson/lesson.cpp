// The lesson's pages, its kernel and its CPU loop.
#include <fmt/core.h>

#include "gui/panels/guide.hpp"
#include "lab/report/metrics.hpp"

namespace hiplab::gui {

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
        const double share = cost(counts) / std::max(1.0, cost(profile.total));
        std::string meaning = fmt::format("About {:.0f}% of the kernel's work.{}", 100 * share,
                                          counts.divergent_branches > 0 ? " Y: lanes part ways here." : "");
        if (!profile.is_exact()) meaning += " From a sample of the blocks.";
        for (const lab::Figure& figure : lab::list_figures(counts, profile.wavefront)) {
            if (figure.value > 0) meaning += "\n" + figure.name + ": " + figure.text;
        }
        margin[line] = {fmt::format("{:.0f}%{}", 100 * share, counts.divergent_branches > 0 ? " Y" : ""),
                        meaning, cost(counts) / most, counts.divergent_branches > 0};
    }
    return margin;
}

namespace {

// The margin has each line's cost, unless the tab under the verdict follows one thread.
void add_insights(const Screen& screen, Annotations& annotations) {
    const View& view = screen.view;
    Insights& insights = screen.bench.insights;
    Margin& margin = annotations.margin.emplace();
    if (!insights.subject().variant || insights.subject().variant->source != annotations.text) return;
    if (!view.follows_thread()) {
        // Counting every block after each edit would only be worth it beside the exact totals.
        const protocol::Profile* profile =
            view.result_tab == Tab::Counts
                ? insights.counts().profile
                : insights.ask_for<protocol::Profile>({protocol::Inspection::Kind::Sample});
        if (profile != nullptr) margin = cost_margin(*profile);
        return;
    }
    const auto* trace = insight_of<protocol::Trace>(ask_trace(screen));
    if (trace == nullptr) return;
    for (const auto& [line, times] : trace->lines)
        margin[line] = {fmt::format("{}×", times), "How often the chosen thread ran this line.", 1};
    if (view.result_tab == Tab::Memory) {
        if (view.chosen_request < trace->requests.size())
            annotations.spotlight = trace->requests[view.chosen_request].line;
    } else if (view.shows(Tab::Threads, "Steps") && view.focus.step < trace->stretches.size()) {
        annotations.spotlight = trace->stretches[view.focus.step].barrier_line;
    }
}

}  // namespace

void draw_kernel(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    const course::Variant& variant = *bench.request().variant;
    if (!variant.has_code()) {
        ui.paragraph(variant.about);
        ui.paragraph(
            "There is no kernel of ours to read. The library brings many of its own, and picks one, with its "
            "grid and block, "
            "to suit the size and the device.",
            ui.colours().faint);
        return;
    }
    Annotations annotations;
    if (const lab::Result* result = bench.results.latest();
        result != nullptr && result->request.variant->id == variant.id)
        annotations = {result->request.variant->source, findings_and_notes(bench)};
    variant.has_buffers() ? add_insights(screen, annotations) : annotate_variant_step(screen, annotations);
    draw_editor(screen, *bench.controls.document(), annotations);
}

void draw_lesson(const GuideScreen& screen) {
    Tab& tab = screen.view.lesson_tab;
    draw_tabs(screen, tab);
    tab == Tab::Lesson ? draw_page(screen) : draw_view(screen, tab);
}

}  // namespace hiplab::gui
