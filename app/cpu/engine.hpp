// What the CPU engine offers beyond HIP: settings that a GPU does not have, and things that it cannot tell.
#pragma once

#include <optional>
#include <string>

#include "cpu/compiler/compiler.hpp"
#include "cpu/runtime/workers.hpp"

namespace hiplab::cpu {

struct Settings {
    // These two apply to kernels that are compiled and loaded afterwards.
    std::uint32_t wavefront = 32;
    Mode mode = Mode::Fast;
    ProgressListener on_progress;
};

Settings& settings();

// Why a launch failed. As on a GPU, every later call fails too.
struct Fault {
    GridFault where;
    std::uint32_t line = 0;
    std::string condition;         // Of a failed assertion.
    const void* buffer = nullptr;  // The allocation beside the address, if there is one.
};

const std::optional<Fault>& last_fault();

}  // namespace hiplab::cpu
