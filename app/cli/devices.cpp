// hiplab devices
#include <fmt/core.h>

#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"

namespace hiplab::cli {

ExitStatus list_devices(const Options& options) {
    const lab::Survey survey = survey_for(options);
    const lab::Device chosen = survey.choose(options.device.value_or(""));
    if (options.json) {
        print_json(survey.devices);
        return AllWell;
    }
    for (const lab::Device& device : survey.devices) {
        fmt::print("{:<8}{}: {}, {}, {}{}\n", device.id(), device.name(), device.info.architecture,
                   format_count(device.info.compute_units, device.is_gpu() ? "compute unit" : "core"),
                   format_bytes(static_cast<double>(device.info.memory)),
                   !options.device && device == chosen ? "  (default)" : "");
    }
    return AllWell;
}

}  // namespace hiplab::cli
