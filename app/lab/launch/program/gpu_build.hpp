// How a whole program is built for a GPU, by hipcc or nvcc.
#pragma once

#include "lab/launch/program/program.hpp"

namespace hiplab::lab {

// The command that builds `request` into `executable`, for `request.device`. Its messages name files by their
// absolute paths.
//
// Both compilers hand their arguments to a shell, so they are given none of the user's text. That goes into
// links and small source files, which this writes in `executable`'s folder: make it a new, temporary one.
// Throws MachineError if there is no compiler, and InputError for a name or a -D that cannot be used.
std::vector<std::string> gpu_build_command(const ProgramRequest& request,
                                           const std::filesystem::path& executable);

}  // namespace hiplab::lab
