// Builds the runner in the home folder of another machine, from the sources that hiplab carries.
#pragma once

#include <functional>

#include "lab/remote/route.hpp"

namespace hiplab::lab {

// Returns the folder there. `tell` gets what ssh and the build print meanwhile. Throws MachineError.
std::string set_up_runner(const Route& route, const std::function<void(std::string_view)>& tell);

}  // namespace hiplab::lab
