// Declares the flags that several commands share.
#pragma once

#include "cli/command.hpp"

namespace hiplab::cli {

// Those that every command has.
void declare_common(Flags& flags, Options& options);
// The operand LESSON, and then the next.
void declare_lesson_launch(Flags& flags, Options& options);
// The variant or the kernel, the sizes, the knobs, the picture and the time limit.
void declare_launch_settings(Flags& flags, Options& options);
void declare_timeout(Flags& flags, Options& options);
void declare_shuffle(Flags& flags, Options& options);

}  // namespace hiplab::cli
