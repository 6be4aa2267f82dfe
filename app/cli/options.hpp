// The command line as it was typed. Values stay text until they are used, so that a complaint can quote them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hiplab::cli {

enum ExitStatus : std::uint8_t { AllWell = 0, LearnersFault = 1, BadInput = 2, MachinesFault = 3 };

enum class Command : std::uint8_t {
    Done,
    Window,
    Lessons,
    Devices,
    Doctor,
    Setup,
    Launch,
    Estimate,
    Sweep,
    Bench,
    Calibrate,
    Run,
    Export,
    Exercise,
    Glossary,
    HandIn,
    Grade,
    Validate,
    NewLesson,
};

using Typed = std::optional<std::string>;

struct Options {
    Command command = Command::Window;
    bool json = false;
    Typed device, wavefront, gpu;
    Typed remote, via, idle;

    Typed lesson, variant, kernel, size, block, grid, image, timeout;
    std::vector<std::string> knobs;
    Typed output, over;
    bool profile = false, csv = false, check = false;
    Typed shuffle;
    Typed exercise;
    std::vector<std::string> lesson_folders, words, only;
    Typed submissions, seed, jobs;
    std::vector<std::string> tests, budgets;
    bool untimed = false, show = false, self_test = false;
    std::vector<std::string> files, include_folders, defines, arguments;

    Typed screenshot, video, camera, window_size, theme, widget_map, line;
    bool scene = false, projector = false;
};

// Answers --help and --version itself, giving Command::Done. Throws InputError.
Options parse_options(int count, const char* const* words);

}  // namespace hiplab::cli
