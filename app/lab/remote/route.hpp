// The way to another machine: through ssh, behind a command such as srun, or both.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hiplab::lab {

struct Route {
    std::string remote;            // [USER@]HOST, or empty.
    std::vector<std::string> via;  // The words of a prefix, or none.

    bool is_here() const { return remote.empty() && via.empty(); }
    // To follow "on": the host, or else the prefix's program.
    std::string name() const;
    // To follow a noun: "at HOST", or "via srun".
    std::string place() const;
    // "--remote HOST --via 'PREFIX'", for a user to paste.
    std::string flags() const;

    bool operator==(const Route&) const = default;
};

// Both throw InputError.
std::string parse_host(std::string_view text);
std::vector<std::string> parse_prefix(std::string_view text);

// The words as a line that a shell splits into just these words.
std::string to_shell_line(const std::vector<std::string>& words);

// What to start so that `command` runs at the end of the route, word for word, on the same standard streams.
std::vector<std::string> command_through(const Route& route, const std::vector<std::string>& command);

// Builds the runner there, and returns its folder. `tell` gets what ssh and the build print meanwhile. Throws
// MachineError.
std::string set_up_runner(const Route& route, const std::function<void(std::string_view)>& tell);

}  // namespace hiplab::lab
