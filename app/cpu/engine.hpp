// What the CPU engine offers beyond HIP: settings that a GPU does not have, and things that it cannot tell.
#pragma once

#include <optional>
#include <string>

#include "cpu/compiler/compiler.hpp"
#include "cpu/runtime/workers.hpp"

namespace hiplab::cpu {

// Runs a launch in its own way. See counting/watching.hpp.
using Watcher = std::function<std::optional<GridFault>(const GridLaunch&)>;

struct Settings {
    // These two apply to kernels that are compiled and loaded afterwards.
    std::uint32_t wavefront = 32;
    Mode mode = Mode::Fast;
    ProgressListener on_progress;
    Watcher watcher;  // Needed in the counting modes.
};

Settings& settings();

// Why a launch failed. As on a GPU, every later call fails too.
struct Fault {
    GridFault where;
    std::uint32_t line = 0;
    std::string condition;  // Of a failed assertion.
};

const std::optional<Fault>& last_fault();

}  // namespace hiplab::cpu
