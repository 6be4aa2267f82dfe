#include "gui/desktop/desktop.hpp"

#include "base/errors.hpp"
#include "gui/desktop/window.hpp"

namespace hiplab::gui {

void run_on_desktop(Startup startup) {
    run(std::move(startup), [](int width, int height) {
        try {
            return std::make_unique<Window>(width, height);
        } catch (const MachineError& error) {
            throw MachineError(std::string(error.what()) +
                               ". The command line needs none: try `hiplab launch sobel --output edges.png`, "
                               "or `hiplab doctor` for a mend.");
        }
    });
}

lab::Diagnosis diagnose_display() {
    try {
        return {"Window", lab::Diagnosis::State::Found, GlContext(min_width, min_height).describe()};
    } catch (const MachineError& error) {
        const bool no_display = std::string_view(error.what()).starts_with("there is no display");
        return {"Window", lab::Diagnosis::State::Missing, error.what(),
                no_display ? "ssh -X HOST, from a desktop   (or save a picture of the window: xvfb-run hiplab "
                             "--screenshot window.png)"
                           : "sudo apt-get install libgl1 libglx-mesa0 libgl1-mesa-dri   (then, if need be: "
                             "LIBGL_ALWAYS_SOFTWARE=1 hiplab)"};
    }
}

}  // namespace hiplab::gui
