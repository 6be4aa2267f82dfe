// hiplab setup
#include "lab/remote/route.hpp"

#include "cli/printing.hpp"

namespace hiplab::cli {
namespace {

struct SetupCommand : Command {
    int run(const Options& options) override {
        const lab::Route route = read_route(options);
        if (route.is_here())
            throw InputError("name the machine, as in `hiplab setup --remote ada@gpu.example.edu`.");
        const std::string folder =
            lab::set_up_runner(route, [](std::string_view text) { fmt::print(stderr, "{}", text); });
        if (options.json) {
            print_json({{"folder", folder}});
        } else {
            fmt::print("The runner {} is set up, in {}.\nTry it with: hiplab devices {}\n", route.place(),
                       folder, route.flags());
        }
        return AllWell;
    }
};

const Registration<SetupCommand> setup_registration(
    30, "setup", "Build the runner in your home folder on the --remote machine");

}  // namespace
}  // namespace hiplab::cli
