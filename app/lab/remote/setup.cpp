// Builds the runner in the home folder of another machine, from the sources that hiplab carries.

#include <fmt/core.h>

#include <thread>

#include "base/os/files.hpp"
#include "base/text.hpp"
#include "lab/remote/route.hpp"
#include "lab/remote/tunnel.hpp"

namespace hiplab::lab {
namespace {

// A cluster's /tmp may be small, and the programs must be moved into place in one step.
constexpr const char* unpacking_script =
    R"sh(mkdir -p "$HOME/$1" && work=$(mktemp -d "$HOME/$1/build-XXXXXX") && cd "$work" || exit 3; )sh"
    R"sh(trap 'cd; rm -rf "$work"; rmdir "$HOME/$1" 2>/dev/null' EXIT; trap 'exit 3' HUP INT PIPE TERM; )sh"
    R"sh(tar -xzmf - --no-same-owner && bash runner-source/workers/relay/build-runner "$1")sh";

}  // namespace

std::string set_up_runner(const Route& route, const std::function<void(std::string_view)>& tell) {
    const CommandResult sources =
        run_command({"tar", "-czhf", "-", "-C", data_folder(), "runner-source", "hip-on-cuda"});
    if (!sources.ending.succeeded())
        throw MachineError("the runner's sources cannot be read: " + std::string(trim(sources.errors)));

    const std::vector<std::string> command =
        command_through(route, {"sh", "-c", unpacking_script, "sh", runner_folder()});
    for (const Stopwatch trying;; std::this_thread::sleep_for(std::chrono::seconds(2))) {
        const CommandResult built = run_command(command, sources.output, tell, Await::Child);
        std::string folder = last_line(built.output);
        if (built.ending.succeeded() && folder.ends_with(runner_folder() + "/bin")) return folder;
        if (!is_turned_away(built.errors) || trying.seconds() > busy_patience_seconds) {
            throw MachineError(
                fmt::format("the runner {} was not set up: {}.", route.place(),
                            built.errors.empty() ? built.ending.describe() : "the cause is above"));
        }
        tell("The host is busy. Trying again.\n");
    }
}

}  // namespace hiplab::lab
