// The parts of the window, a file each. They draw the bench and pass the learner's actions on to it.
#pragma once

#include <array>

#include "gui/state/bench.hpp"
#include "gui/widgets/buffer_view.hpp"
#include "gui/widgets/code_view.hpp"
#include "gui/widgets/file_dialog.hpp"
#include "gui/widgets/markdown.hpp"

namespace hiplab::gui {

// How things are being looked at, as against what is being run.
struct View {
    bool dark = true;
    float text_scale = 1;
    bool can_enlarge = true;
    bool full_screen = false;
    bool help = false;
    float lesson_width_ems = 0;  // 0 until the learner drags the divider.

    std::string lesson_tab, result_tab;
    MarkdownView lesson_text, help_text;
    CodeView kernel, loop;
    std::string buffers_of;  // The lesson that the viewpoint belongs to.
    Viewpoint viewpoint;
    std::map<std::string, BufferView> buffers;
    FileDialog files;

    void change_text_size(int steps);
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
void draw_variants(const Screen& screen);
void draw_help(const Screen& screen);

void ask_to_open(const Screen& screen);
void ask_to_save(const Screen& screen);
ImU32 verdict_colour(const Ui& ui, const lab::Result& result);

}  // namespace hiplab::gui
