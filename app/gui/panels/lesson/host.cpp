// The host's side of the launch, as the controls have it now, and the button that writes it out as a program.
#include "gui/panels/panels.hpp"
#include "lab/export/standalone.hpp"

namespace hiplab::gui {

void draw_host(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    std::string code;
    if (Notice failure; !failure.attempt([&] { code = lab::host_code(screen.bench.request()); }))
        return void(ui.paragraph(as_sentence(failure.text), ui.colours().bad));
    const FontScope small(ui.fonts().small);
    view.host.draw_changing(ui, code, -ImGui::GetFrameHeightWithSpacing());
    ImGui::AlignTextToFramePadding();
    const float button = ui.button_width("Export…");
    ui.text_within(width_left() - button - item_gap(),
                   !bench.request().variant->has_buffers()
                       ? "This variant is a whole program already."
                       : "This launch as a program. It follows the controls.",
                   ui.colours().faint);
    align_right(button);
    if (ui.button("Export…",
                  "Write it into a folder with the kernel and a Makefile, for hipcc, nvcc or hiplab run")) {
        view.files.ask_for_folder(
            "Export the program into a folder", bench.request().lesson->id,
            [&bench = screen.bench](const std::filesystem::path& folder) {
                const std::filesystem::path main = lab::export_program(bench.request(), folder).front();
                bench.notice = {"Wrote " + main.string() + ", with a Makefile beside it."};
            });
    }
}

}  // namespace hiplab::gui
