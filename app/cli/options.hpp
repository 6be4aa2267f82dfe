// The flags that several commands share, as they were typed. Values stay text until they are used, so that a
// complaint can quote them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hiplab::cli {

enum ExitStatus : std::uint8_t { AllWell = 0, LearnersFault = 1, BadInput = 2, MachinesFault = 3 };

using Typed = std::optional<std::string>;

struct Options {
    bool json = false;
    Typed device, wavefront, gpu;
    Typed remote, via, idle;
    std::vector<std::string> lesson_folders;
    Typed lesson, variant, kernel, size, block, grid, image, timeout, shuffle;
    std::vector<std::string> knobs;
};

}  // namespace hiplab::cli
