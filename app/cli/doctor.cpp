// hiplab doctor
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "gui/gui.hpp"

namespace hiplab::cli {

ExitStatus doctor(const Options& options) {
    const lab::Survey survey = survey_for(options);
    std::vector<lab::Check> checks = lab::diagnose(survey);
    checks.push_back(gui::diagnose_display());
    const bool usable = !survey.devices.empty();
    if (options.json) {
        print_json(checks, usable);
    } else {
        for (const lab::Check& check : checks) {
            constexpr std::array states{"ok", "--", "MISSING"};
            fmt::print("{:<9}{:<21}{}\n", states.at(static_cast<std::size_t>(check.state)), check.name,
                       check.detail);
            if (!check.mend.empty()) fmt::print("{:30}To mend: {}\n", "", check.mend);
        }
        fmt::print("\n{}\n", usable ? "Kernels will run on " + survey.devices.front().name() + "."
                                    : "No device can run kernels.");
    }
    return usable ? AllWell : MachinesFault;
}

}  // namespace hiplab::cli
