// The pages that ask for a choice: a step, with its explanation, and a quiz question.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "gui/panels/guide.hpp"
#include "gui/state/editing/changes.hpp"

namespace hiplab::gui {
namespace {

using Phase = Visit::Phase;

enum class Look : std::uint8_t { Open, Chosen, Right, Wrong };

void draw_badge(const Ui& ui, ImVec2 middle, std::size_t number, Look look, ImU32 colour) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float radius = ui.theme.em * 0.58F;
    canvas.AddCircleFilled(middle, radius, look == Look::Open ? ui.colours().hover : colour, 20);
    if (look == Look::Right) return draw_tick(middle, radius * 1.2F, ui.colours().panel);
    if (look == Look::Wrong) return draw_cross(middle, radius * 1.2F, ui.colours().panel);
    const std::string digits = std::to_string(number + 1);
    ImFont* font = ui.fonts().small;
    const float size = font_size(font);
    canvas.AddText(font, size, middle - ImVec2(ui.text_width(digits, font), size) * 0.5F,
                   look == Look::Open ? ui.colours().text : ui.colours().on_accent, digits.c_str());
}

// A box that grows with its Markdown. Returns whether it was pressed.
bool draw_choice(Ui& ui, std::size_t number, const std::string& text, Look look, bool is_pressable) {
    const Palette& colours = ui.colours();
    const ImU32 colour = look == Look::Right   ? colours.good
                         : look == Look::Wrong ? colours.bad
                                               : colours.accent;
    const std::string name = fmt::format("choice {}", number + 1);
    const ImVec2 corner = ImGui::GetCursorScreenPos(), padding(ui.em(2), ui.em(0.25F));
    const float width = width_left() - ui.em(0.3F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    // The box's height is known only once the text is drawn, yet it goes behind.
    canvas.ChannelsSplit(2);
    canvas.ChannelsSetCurrent(1);
    ImGui::SetCursorScreenPos(corner + padding + ImVec2(0, ui.em(0.12F)));
    draw_markdown(ui, text);
    const ImVec2 size(width, std::max(ui.em(1.26F), ImGui::GetItemRectSize().y) + 2 * padding.y);
    ImGui::SetCursorScreenPos(corner);
    const bool is_pressed = ImGui::InvisibleButton(name.c_str(), size) && is_pressable;
    const bool is_lit =
        is_pressable && (ImGui::IsItemHovered() || (ImGui::IsItemFocused() && ImGui::GetIO().NavVisible));
    ui.record(name, (look == Look::Right    ? "right: "
                     : look == Look::Wrong  ? "wrong: "
                     : look == Look::Chosen ? "chosen: "
                                            : "") +
                        text);

    canvas.ChannelsSetCurrent(0);
    const float rounding = ImGui::GetStyle().FrameRounding;
    canvas.AddRectFilled(
        corner, corner + size,
        look != Look::Open ? with_alpha(colour, 0.13F) : with_alpha(colours.control, is_lit ? 1 : 0.55F),
        rounding);
    if (look != Look::Open || is_lit) canvas.AddRect(corner, corner + size, colour, rounding);
    draw_badge(ui, corner + ImVec2(ui.em(1), padding.y + ui.em(0.63F)), number, look, colour);
    canvas.ChannelsMerge();
    return is_pressed;
}

void draw_guessing(const GuideScreen& screen, const course::Step& step) {
    Ui& ui = screen.ui;
    Tutor& tutor = screen.tutor;
    const Visit& visit = tutor.visit();
    const bool is_answered = visit.phase == Phase::Answered;
    for (std::size_t i = 0; i < step.choices.size(); ++i) {
        const bool is_chosen = visit.choice == i, is_right = is_answered && i == step.answer;
        // The explanation needs the room.
        if (is_answered && !is_chosen && !is_right) continue;
        const Look look = is_right      ? Look::Right
                          : !is_chosen  ? Look::Open
                          : is_answered ? Look::Wrong
                                        : Look::Chosen;
        if (draw_choice(ui, i, step.choices[i], look, visit.phase == Phase::Asking)) tutor.choose(i);
    }
    if (visit.phase != Phase::Asking || tutor.is_presenting()) return;
    const FontScope small(ui.fonts().small);
    ui.label(visit.choice ? "Now press Find out." : "Pick your guess.", ui.colours().faint);
    if (kernel_of_page(screen)) {
        align_right(ui.button_width("See the kernel") + ui.em(0.3F));
        if (ui.button("See the kernel", "The code that this step launches (Ctrl+K)"))
            show_kernel_of_page(screen);
    }
}

void draw_caveats(Ui& ui, const Visit& visit) {
    const std::vector<std::string>& failed = visit.explanation.failed_claims;
    std::string caveat;
    if (!failed.empty())
        caveat =
            "This launch did not show all that the text below says. It expected " + join(failed, "; ") + ".";
    if (visit.kernel_is_edited)
        caveat += std::string(caveat.empty() ? "" : " ") +
                  "It ran your edit of the kernel. Reset, in the Kernel tab, brings back the lesson's.";
    if (caveat.empty()) return;
    const ImU32 colour = failed.empty() && visit.phase != Phase::Failed ? ui.colours().faint : ui.colours().bad;
    ui.paragraph(caveat, colour, ui.fonts().small).record("caveat");
}

}  // namespace

std::shared_ptr<const course::Variant> kernel_of_page(const GuideScreen& screen) {
    const Tutor& tutor = screen.tutor;
    if (tutor.exercise() != nullptr) return tutor.exercise()->starter;
    if (tutor.step() == nullptr) return nullptr;
    const std::string& id = tutor.step()->settings.variant;
    auto variant = id.empty() ? tutor.lesson().variants.front() : tutor.lesson().variant(id);
    const auto edited = screen.bench.controls.variants();
    if (const auto found = std::ranges::find(edited, variant->id, &course::Variant::id); found != edited.end())
        variant = *found;
    return variant->has_code() ? variant : nullptr;
}

void show_kernel_of_page(const GuideScreen& screen) {
    const Tutor& tutor = screen.tutor;
    Tab& tab = screen.view.lesson_tab;
    const auto kernel = kernel_of_page(screen);
    if (tab != Tab::Lesson) {
        tab = Tab::Lesson;
    } else if (tutor.step() != nullptr && tutor.visit().phase == Phase::Asking) {
        if (kernel) screen.guide.listing = {true, kernel->title, kernel->source, kernel->source};
    } else if (tutor.step() != nullptr && screen.guide.offered_tab) {
        tab = *screen.guide.offered_tab;
    } else {
        if (tutor.answer() == nullptr || tutor.is_presenting()) tab = Tab::Kernel;
        screen.view.editor.take_keys();
    }
}

void follow_step(const GuideScreen& screen) {
    const Tutor& tutor = screen.tutor;
    GuideView& guide = screen.guide;
    View& view = screen.view;
    if (std::exchange(guide.seen_turns, tutor.turns()) != tutor.turns()) {
        guide.projects_results = false;
        const bool is_left = tutor.step() == nullptr && std::exchange(guide.steps_tab, {}) == view.result_tab;
        if (is_left || tutor.is_presenting()) view.result_tab = Tab::Timings;
    }
    if (std::exchange(guide.seen_launches, tutor.launches()) == tutor.launches() || tutor.step() == nullptr)
        return;
    view.lesson_tab = Tab::Lesson;
    // The last step's view may colour the output, which this one wants to be seen as it is.
    if (std::exchange(guide.steps_tab, {}) == view.result_tab) view.result_tab = Tab::Timings;
    show_view(screen, tutor.step()->show);
    guide.offered_tab = view.lesson_tab != Tab::Lesson
                            ? std::optional(std::exchange(view.lesson_tab, Tab::Lesson))
                            : std::nullopt;
    guide.projects_results = tutor.step()->show != nullptr && !guide.offered_tab;
    if (guide.projects_results) guide.steps_tab = view.result_tab;
}

void draw_listing(const GuideScreen& screen) {
    Ui& ui = screen.ui;
    GuideView::Listing& listing = screen.guide.listing;
    if (listing.title.empty()) return;
    const auto lines = static_cast<float>(pair_lines(listing.before, listing.after).size());
    ui.dialog(listing.title, listing.is_open, {ui.em(36), ui.em(6.5F + 1.15F * lines)}, [&] {
        // So that the keys scroll it.
        if (ImGui::IsWindowAppearing()) ImGui::SetNextWindowFocus();
        listing.code.draw_changes(ui, listing.before, listing.after, -ImGui::GetFrameHeightWithSpacing());
        ImGui::NewLine();
        align_right(ui.em(5));
        if (ui.primary_button("Close", "Esc", ui.em(5))) listing.is_open = false;
    });
}

void draw_step(const GuideScreen& screen) {
    Ui& ui = screen.ui;
    Tutor& tutor = screen.tutor;
    const course::Step& step = *tutor.step();
    const Visit& visit = tutor.visit();
    draw_page_title(ui, fmt::format("Step {} of {}", tutor.page().index + 1, tutor.lesson().guide.steps.size()),
                    step.title);
    draw_markdown(ui, step.ask).record("ask");
    const bool is_over = visit.phase == Phase::Answered || visit.phase == Phase::Failed;
    mark_news(screen, is_over ? tutor.launches() + 1 : 0);
    draw_guessing(screen, step);
    draw_waiting(screen, "Working out the figures…");
    if (!is_over) return;
    draw_caveats(ui, visit);
    if (visit.phase == Phase::Answered) draw_markdown(ui, visit.explanation.text).record("explained");
    const std::optional<Tab> tab = screen.guide.offered_tab;
    if (tutor.is_presenting() && visit.phase == Phase::Answered && !tab) return;
    const FontScope small(ui.fonts().small);
    if (tab) {
        if (ui.button("Open " + title_of(*tab), "Ctrl+K")) screen.view.lesson_tab = *tab;
        ImGui::SameLine();
    }
    if (ui.button("Launch this step again", "Put the controls back as the step has them")) tutor.reveal();
}

void draw_quiz(const GuideScreen& screen) {
    Ui& ui = screen.ui;
    Tutor& tutor = screen.tutor;
    const course::Quiz& quiz = *tutor.quiz();
    const Visit& visit = tutor.visit();
    draw_page_title(ui, "Quiz",
                    fmt::format("Question {} of {}", tutor.page().index + 1, tutor.lesson().guide.quiz.size()));
    draw_markdown(ui, quiz.ask).record("ask");
    for (std::size_t i = 0; i < quiz.options.size(); ++i) {
        const course::Quiz::Option& option = quiz.options[i];
        const bool is_opened = visit.opened.contains(i);
        const Look look = !is_opened        ? (visit.choice == i ? Look::Chosen : Look::Open)
                          : option.is_right ? Look::Right
                                            : Look::Wrong;
        if (is_opened && visit.choice == i && !tutor.is_presenting()) mark_news(screen, i + 1);
        if (draw_choice(ui, i, is_opened ? option.text + "\n\n" + option.why : option.text, look, true))
            tutor.choose(i);
    }
}

}  // namespace hiplab::gui
