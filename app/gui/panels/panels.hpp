// The parts of the window, a file each. They draw the bench and pass the learner's actions on to it.
#pragma once

#include <array>

#include "gui/state/bench.hpp"
#include "gui/widgets/buffer_view.hpp"
#include "gui/widgets/code_view.hpp"
#include "gui/widgets/file_dialog.hpp"
#include "gui/widgets/markdown.hpp"

namespace hiplab::gui {

// The thread that is being looked at, and the stretch of its block's work.
struct Focus {
    std::uint64_t block = 0;
    std::uint32_t thread = 0;
    std::size_t step = 0;
};

// How things are being looked at, as against what is being run.
struct View {
    bool dark = true;
    float text_scale = 1;
    bool can_enlarge = true;
    bool full_screen = false;
    bool help = false;
    float lesson_width_ems = 0;  // 0 until the learner drags the divider.

    std::string lesson_tab, result_tab;
    std::string limits_part, sweep_part, threads_part, architecture;
    Focus focus;
    std::optional<std::uint64_t> clicked_element;  // Until its writer is known.
    std::size_t chosen_request = 0;
    bool plays_steps = false, wants_pin = false;
    Stopwatch since_step;
    MarkdownView lesson_text, help_text;
    CodeView kernel, loop;
    std::string buffers_of;  // The lesson that the viewpoint belongs to.
    Viewpoint viewpoint;
    std::map<std::string, BufferView> buffers;
    FileDialog files;

    void change_text_size(int steps);
    bool follows_thread() const { return result_tab == "Threads" || result_tab == "Memory"; }
};

struct Screen {
    Ui& ui;
    Bench& bench;
    View& view;
};

// The whole window.
void draw_layout(const Screen& screen);

// In a narrow window, the header lists the lessons too.
void draw_header(const Screen& screen, bool with_lessons);
void draw_lesson_list(const Screen& screen);
void draw_lesson(const Screen& screen);
float controls_height(const Screen& screen);
void draw_controls(const Screen& screen);
void draw_toolbar(const Screen& screen);
// The height at which the buffers would fill this width.
float buffers_height(const Screen& screen, float width);
void draw_buffers(const Screen& screen, float height);
float verdict_height(const Screen& screen);
void draw_verdict(const Screen& screen);
void draw_results(const Screen& screen);
void draw_timings(const Screen& screen);
void draw_history(const Screen& screen);
void draw_counts(const Screen& screen);
void draw_limits(const Screen& screen);
void draw_sweep(const Screen& screen);
void draw_threads(const Screen& screen);
void draw_memory(const Screen& screen);
void draw_assembly(const Screen& screen);
void draw_help(const Screen& screen);

// Says why an inspection has no answer, if it has none, and returns whether it did.
bool explain_absence(const Screen& screen, const lab::Result* answer);
// Of the thread in focus.
const lab::Result* ask_trace(const Screen& screen);
Overlay thread_overlay(const Screen& screen, std::uint32_t buffer);
void focus_on_writer(const Screen& screen, std::uint64_t element);

void ask_to_open(const Screen& screen);
void ask_to_save(const Screen& screen);
ImU32 verdict_colour(const Ui& ui, const lab::Result& result);

}  // namespace hiplab::gui
