// Launches a lesson's variant that is a whole program.
#pragma once

#include <functional>

#include "lab/launch/result.hpp"

namespace hiplab::lab {

// Each is NAME=VALUE.
std::vector<std::string> program_defines(const Request& request);
std::vector<std::string> program_arguments(const Request& request);

// Fills in the result from its request. A Check also gives a verdict, and a Demand, a Sample or a Count a
// timeline. Throws MachineError.
void launch_program(Result& result, const std::function<bool()>& abandon);

}  // namespace hiplab::lab
