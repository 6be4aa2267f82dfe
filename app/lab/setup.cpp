#include "lab/setup.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "lab/tunnel.hpp"

namespace hiplab::lab {
namespace {

// A cluster's /tmp may be small, and the programs must be moved into place in one step.
constexpr const char* unpacking_script =
    R"sh(mkdir -p "$HOME/$1" && work=$(mktemp -d "$HOME/$1/build-XXXXXX") && cd "$work" || exit 3; )sh"
    R"sh(trap 'cd; rm -rf "$work"; rmdir "$HOME/$1" 2>/dev/null' EXIT; trap 'exit 3' HUP INT PIPE TERM; )sh"
    R"sh(tar -xzmf - --no-same-owner && bash runner-source/relay/build-runner "$1")sh";

}  // namespace

std::string set_up_runner(const Route& route, const std::function<void(std::string_view)>& tell) {
    const CommandResult sources =
        run_command({"tar", "-czhf", "-", "-C", data_folder(), "runner-source", "hip-on-cuda"});
    if (!sources.ending.succeeded())
        throw MachineError("the runner's sources cannot be read: " + std::string(trim(sources.errors)));

    Process builder(command_through(route, {"sh", "-c", unpacking_script, "sh", runner_folder()}));
    std::string output;
    bool has_told = false;
    builder.converse(
        sources.output,
        [&](std::string_view text, bool is_error) {
            has_told |= is_error;
            is_error ? tell(text) : void(output += text);
        },
        [] { return false; });
    const Ending ending = builder.wait();
    if (ending.succeeded() && last_line(output).ends_with(runner_folder() + "/bin")) return last_line(output);
    throw MachineError(fmt::format("the runner {} was not set up: {}", route.place(),
                                   has_told ? "the cause is above." : ending.describe() + "."));
}

}  // namespace hiplab::lab
