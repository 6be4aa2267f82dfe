// hiplab devices
#include "base/units.hpp"
#include "cli/printing.hpp"

namespace hiplab::cli {
namespace {

Json device_json(const lab::Device& device) {
    return {{"id", device.id()},
            {"name", device.name()},
            {"backend", name_of(device.backend)},
            {"architecture", device.info.architecture},
            {"memory_bytes", device.info.memory},
            {"compute_units", device.info.compute_units},
            {"wavefront", device.info.wavefront}};
}

struct DevicesCommand : Command {
    int run(const Options& options) override {
        const lab::Survey survey = survey_for(options);
        const lab::Device chosen = survey.choose(options.device.value_or(""));
        if (options.json) {
            print_json(json_list(survey.devices, device_json));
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
};

const Registration<DevicesCommand> devices_registration(20, "devices", "List the devices, the best first");

}  // namespace
}  // namespace hiplab::cli
