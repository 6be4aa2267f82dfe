// hiplab calibrate
#include <fmt/core.h>

#include "base/os/files.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/measure/calibration.hpp"

namespace hiplab::cli {

ExitStatus calibrate(const Options& options) {
    const std::string file = options.output.value_or("");
    require_writable(file);
    lab::Survey survey = survey_for(options);
    const lab::Device device = survey.choose(options.device.value_or(""));
    if (!device.is_gpu())
        throw MachineError("there is no GPU to calibrate: the CPU engine is not one. Run `hiplab doctor`.");
    fmt::print(stderr, "Measuring {}. Leave it otherwise idle for a few seconds.\n", device.name());
    lab::BlockingSession session(std::move(survey));
    const estimate::Gpu gpu = lab::calibrate(session, device);
    write_file(file, to_toml(gpu));
    if (options.json) {
        print_json(gpu, file);
    } else {
        fmt::print("{}\nSaved. Anyone can now estimate for this card with --gpu {}\n", to_toml(gpu), file);
    }
    return AllWell;
}

}  // namespace hiplab::cli
