// Shares the window out among the panels.
#include <fmt/core.h>

#include <algorithm>

#include "gui/panels/guide.hpp"

namespace hiplab::gui {
namespace {

// Below this many ems across, the list of lessons folds into the header.
constexpr float wide_ems = 72;

void draw_notice(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    if (bench.notice.text.empty()) return;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(display - ImVec2(ui.em(), ui.em()), ImGuiCond_Always, {1, 1});
    const ColourScope background(ImGuiCol_WindowBg, ui.colours().control);
    const ColourScope border(ImGuiCol_Border, bench.notice.is_error ? ui.colours().bad : ui.colours().good);
    ImGui::Begin("notice", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ui.label(ui.wrap(bench.notice.is_error ? as_sentence(bench.notice.text) : bench.notice.text, ui.em(26)));
    ui.record("notice", bench.notice.text);

    ImGui::SameLine();
    if (ui.primary_button("OK")) bench.notice = {};
    if (ImGui::IsWindowAppearing()) ui.redraw_within(0);
    ImGui::End();
}

// The gap between the lesson and the results can be dragged.
void draw_divider(const Screen& screen, float lesson_width) {
    ImGui::SameLine(0, 0);
    ImGui::InvisibleButton("divider", {item_gap(), std::max(1.0F, ImGui::GetContentRegionAvail().y)});
    screen.ui.record("divider");
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive())
        screen.view.lesson_width_ems = (lesson_width + ImGui::GetIO().MouseDelta.x) / screen.ui.theme.em;
    ImGui::SameLine(0, 0);
}

void draw_output_column(const Screen& screen) {
    const Ui& ui = screen.ui;
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float padding = 2 * style.WindowPadding.y, frame = padding + ImGui::GetFrameHeightWithSpacing();
    const float verdict = verdict_height(screen) + padding;
    const auto leaving = [&](float results_ems) {
        return std::max(ui.em(10.5F), room.y - verdict - ui.em(results_ems) - 2 * style.ItemSpacing.y);
    };
    // The tab makes no difference if that can be helped, so that a click on the output does not move it.
    const float wanted = frame + buffers_height(screen, room.x - 2 * style.WindowPadding.x);
    const bool is_near = wanted < leaving(16) + ui.em(2);
    const bool is_short =
        screen.view.result_tab == Tab::Timings || screen.view.result_tab == screen.view.first_tab;
    // In a narrow column, the note under the timings takes a second line.
    const float most = leaving(!is_short || is_near ? 16 : room.x < ui.em(31) ? 12.4F : 11.4F);
    const GroupScope group;
    ui.card("buffers", {0, std::min(most, std::max(wanted, most - ui.em(2)))}, [&] {
        draw_toolbar(screen);
        draw_buffers(screen, ImGui::GetContentRegionAvail().y);
    });
    ui.card("verdict", {0, verdict}, [&] { draw_verdict(screen); });
    ui.card("results", {0, 0}, [&] { draw_results(screen); });
}

void draw_program_column(const Screen& screen) {
    const Ui& ui = screen.ui;
    const float verdict = verdict_height(screen) + 2 * ImGui::GetStyle().WindowPadding.y;
    const float rest = ImGui::GetContentRegionAvail().y - verdict;
    const GroupScope group;
    ui.card("verdict", {0, verdict}, [&] { draw_program_verdict(screen); });
    ui.card("results", {0, std::round(rest * 0.36F)}, [&] { draw_program_results(screen); });
    ui.card("timeline", {0, 0}, [&] { draw_timeline(screen); });
}

void draw_workbench(const GuideScreen& screen) {
    const Ui& ui = screen.ui;
    const bool is_wide = ImGui::GetIO().DisplaySize.x >= ui.em(wide_ems);
    draw_header(screen, !is_wide);
    draw_mistakes(screen);
    draw_link_state(screen);
    if (is_wide) {
        ui.card("lessons", {ui.em(lesson_list_ems), 0}, [&] {
            screen.ui.label("Lessons", ui.colours().faint);
            ImGui::Spacing();
            list_lessons(screen);
        });
        ImGui::SameLine();
    }
    const float room = width_left();
    const float wanted = screen.view.lesson_width_ems > 0 ? ui.em(screen.view.lesson_width_ems)
                                                          : std::min(ui.em(31.8F), room * 0.49F);
    const float width = std::max(ui.em(23), std::min(wanted, room - ui.em(27)));
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::BeginGroup();
    const bool is_program = screen.bench.shows_program();
    // An exercise's editor needs the room, and its tests choose the sizes. Listings are not launched.
    const bool has_controls = !shows_listings(screen) && (is_program || screen.tutor.exercise() == nullptr ||
                                                          screen.view.lesson_tab != Tab::Lesson);
    const float controls = is_program ? program_controls_height(screen) : controls_height(screen);
    ui.card("lesson", {width, has_controls ? -(controls + 2 * style.WindowPadding.y + style.ItemSpacing.y) : 0},
            [&] { is_program ? draw_program_source(screen) : draw_lesson(screen); });
    if (has_controls)
        ui.card("controls", {width, 0},
                [&] { is_program ? draw_program_controls(screen) : draw_controls(screen); });
    ImGui::EndGroup();
    draw_divider(screen, width);
    if (shows_listings(screen)) return ui.card("listing", {0, 0}, [&] { draw_listings(screen, 1); });
    is_program ? draw_program_column(screen) : draw_output_column(screen);
}

void draw_pictures_alone(const Screen& screen) {
    draw_toolbar(screen);
    draw_buffers(screen, ImGui::GetContentRegionAvail().y - verdict_height(screen) -
                             2 * ImGui::GetStyle().ItemSpacing.y);
    draw_verdict(screen);
}

}  // namespace

void View::change_text_size(int steps) {
    if (steps < 0 || can_enlarge) text_scale = std::max(0.75F, text_scale + 0.125F * static_cast<float>(steps));
}

void View::show_line(std::uint32_t line) {
    lesson_tab = Tab::Kernel;
    shows_changes = false;
    editor.go_to(line);
    editor.take_keys();
}

void draw_mistakes(const Screen& screen) {
    constexpr std::size_t most_shown = 2;
    auto& [ui, bench, view] = screen;
    std::string text;
    std::size_t count = 0;
    for (const auto& [id, mistake] : bench.controls.course().mistakes) {
        if (++count > most_shown) continue;
        const bool is_kept = std::ranges::count(bench.controls.course().lessons, id, &course::Lesson::id) > 0;
        text += fmt::format("{}The lesson {} {}. {}", text.empty() ? "" : "\n", id,
                            is_kept ? "stays as it was until this is mended" : "is left out", mistake);
    }
    if (count == 0) return;
    if (count > most_shown)
        text += fmt::format("\nAnd {} more. hiplab validate lists them all.", count - most_shown);
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    const FontScope small(ui.fonts().small);
    // Room is left for a scroll bar, which a very long message gets.
    const std::string lines = ui.wrap(text, width_left() - 2 * padding.x - ui.em());
    ui.card("mistakes", {0, std::min(ImGui::CalcTextSize(lines.c_str()).y, ui.em(5)) + 2 * padding.y}, [&] {
        screen.ui.text(lines, screen.ui.colours().bad);
        screen.ui.record("mistakes", text);
    });
}

void draw_layout(const GuideScreen& screen) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    const float gap = item_gap();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(gap, gap));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::Begin("hiplab", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);
    screen.view.full_screen &= !screen.bench.shows_program();
    if (screen.bench.shows_program()) screen.tutor.set_presenting(false);
    follow_step(screen);
    screen.view.full_screen        ? draw_pictures_alone(screen)
    : screen.tutor.is_presenting() ? draw_projector(screen)
                                   : draw_workbench(screen);
    screen.view.files.draw(screen.ui, screen.bench.notice);
    draw_help(screen);
    draw_glossary(screen);
    draw_sharing(screen);
    draw_connect(screen);
    draw_listing(screen);
    ImGui::End();
    draw_notice(screen);
}

}  // namespace hiplab::gui
