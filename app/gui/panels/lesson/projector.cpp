// The layout for a class to watch: the page in large type, the line that leads to it, and little else.
#include "gui/panels/guide.hpp"

namespace hiplab::gui {
namespace {

using Kind = course::Page::Kind;

void draw_top(const GuideScreen& screen) {
    Ui& ui = screen.ui;
    const FontScope small(ui.fonts().small);
    const float buttons = ui.buttons_width({"Copy", "Controls", "Results", "Leave"});
    const std::string line = to_line(screen.tutor.bookmark());
    ui.label("Ctrl+L", ui.colours().faint);
    ui.tooltip("Students press this, and type the line, to come to the same page with the same settings");
    ImGui::SameLine();
    // It is to be copied by eye, so none of it may be left out.
    ui.text(ui.wrap(line, width_left() - buttons - item_gap(), ui.fonts().code), ui.colours().builtin,
            ui.fonts().code);
    ui.record("own line", line);
    align_right(buttons);
    if (ui.button("Copy", "Copy the line (Ctrl+Shift+L)")) copy_line(screen);
    ImGui::SameLine();
    if (ui.choice("Controls", screen.guide.projects_controls, "F8"))
        screen.guide.projects_controls = !screen.guide.projects_controls;
    ImGui::SameLine();
    if (ui.choice("Results", screen.guide.projects_results, "F7")) toggle_projected_results(screen);
    ImGui::SameLine();
    if (ui.button("Leave", "F9 or Esc")) toggle_projector(screen);
}

void draw_outcome(const GuideScreen& screen) {
    const Ui& ui = screen.ui;
    const ImGuiStyle& style = ImGui::GetStyle();
    // A click on the output opens a tab, too.
    const bool has_view = screen.guide.projects_results |= screen.view.result_tab != Tab::Timings;
    const float line = font_size(ui.fonts().small);
    const float verdict = verdict_height(screen) + 2 * style.WindowPadding.y - (has_view ? line : 0);
    const float results = has_view ? ImGui::GetContentRegionAvail().y * 0.46F + style.ItemSpacing.y : 0;
    const GroupScope group;
    ui.card("buffers", {0, -(verdict + results + style.ItemSpacing.y)}, [&] {
        if (!has_view) draw_toolbar(screen);
        draw_buffers(screen, ImGui::GetContentRegionAvail().y);
    });
    ui.card("verdict", {0, verdict}, [&] { draw_verdict(screen); });
    if (has_view) ui.card("results", {0, 0}, [&] { draw_results(screen); });
}

// Before a step is launched, the last one's result would only mislead.
void draw_kernel_instead(const GuideScreen& screen) {
    screen.ui.card("kernel", {0, 0}, [&] {
        const std::string& tested = screen.tutor.visit().tested;
        if (const auto kernel = kernel_of_page(screen)) {
            screen.guide.projected_code.draw(screen.ui, tested.empty() ? kernel->source : tested);
        } else {
            screen.ui.paragraph("This step calls the library.", screen.ui.colours().faint);
        }
    });
}

}  // namespace

void toggle_projector(const GuideScreen& screen) {
    if (screen.bench.shows_program()) screen.bench.choose_lesson(screen.bench.request().lesson);
    screen.tutor.set_presenting(!screen.tutor.is_presenting());
    screen.view.full_screen = false;
    screen.view.lesson_tab = Tab::Lesson;
}

void toggle_projected_results(const GuideScreen& screen) {
    if (!screen.tutor.is_presenting()) return;
    screen.guide.projects_results = !screen.guide.projects_results;
    screen.view.result_tab = Tab::Timings;
}

void draw_projector(const GuideScreen& screen) {
    const Ui& ui = screen.ui;
    const Tutor& tutor = screen.tutor;
    const ImGuiStyle& style = ImGui::GetStyle();
    draw_top(screen);
    draw_mistakes(screen);
    const Kind kind = tutor.page().kind;
    const bool has_controls = screen.guide.projects_controls;
    const bool is_on_page = screen.view.lesson_tab == Tab::Lesson,
               is_page_alone = is_on_page && !has_controls && !screen.guide.projects_results;
    const bool is_all_text = is_page_alone && (kind == Kind::Quiz || kind == Kind::Questions);
    const bool shows_kernel =
        is_page_alone &&
        (kind == Kind::Exercise || (kind == Kind::Step && tutor.visit().phase == Visit::Phase::Asking));
    // Code needs the wider side.
    const float room = width_left();
    const float share = shows_kernel ? 0.42F : is_on_page ? 0.46F : shows_listings(screen) ? 0.5F : 0.56F;
    const float width = is_all_text ? room : std::round(room * share);
    const float controls = controls_height(screen) + 2 * style.WindowPadding.y + style.ItemSpacing.y;
    ImGui::BeginGroup();
    ui.card("lesson", {width, has_controls ? -controls : 0}, [&] { draw_lesson(screen); });
    if (has_controls) ui.card("controls", {width, 0}, [&] { draw_controls(screen); });
    ImGui::EndGroup();
    if (is_all_text) return;
    ImGui::SameLine();
    if (shows_listings(screen)) return ui.card("listing", {0, 0}, [&] { draw_listings(screen, 1); });
    shows_kernel ? draw_kernel_instead(screen) : draw_outcome(screen);
}

}  // namespace hiplab::gui
