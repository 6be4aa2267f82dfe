// hiplab setup
#include "lab/remote/setup.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"

namespace hiplab::cli {

ExitStatus set_up(const Options& options) {
    const lab::Route route = read_route(options);
    if (route.is_here())
        throw InputError("name the machine, as in `hiplab setup --remote ada@gpu.example.edu`.");
    const std::string folder =
        lab::set_up_runner(route, [](std::string_view text) { fmt::print(stderr, "{}", text); });
    if (options.json) {
        print_setup_json(folder);
    } else {
        fmt::print("The runner {} is set up, in {}.\nTry it with: hiplab devices {}\n", route.place(), folder,
                   route.flags());
    }
    return AllWell;
}

}  // namespace hiplab::cli
