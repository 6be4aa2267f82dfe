// The subcommands. Each returns the exit status, or throws InputError or MachineError.
#pragma once

#include "cli/options.hpp"

namespace hiplab::cli {

ExitStatus open_window(const Options& options);
ExitStatus list_lessons(const Options& options);
ExitStatus list_devices(const Options& options);
ExitStatus doctor(const Options& options);
ExitStatus set_up(const Options& options);
ExitStatus launch(const Options& options);
ExitStatus estimate_launch(const Options& options);
ExitStatus sweep(const Options& options);
ExitStatus bench(const Options& options);
ExitStatus calibrate(const Options& options);
ExitStatus export_lesson(const Options& options);
ExitStatus test_exercise(const Options& options);
ExitStatus look_up(const Options& options);
ExitStatus hand_in(const Options& options);
ExitStatus grade_class(const Options& options);
ExitStatus validate(const Options& options);
ExitStatus new_lesson(const Options& options);
// With no finding, the status is the program's own.
int run_program(const Options& options);

}  // namespace hiplab::cli
