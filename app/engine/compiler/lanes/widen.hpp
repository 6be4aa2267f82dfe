// Turns a function that one thread runs into one that a gang of threads runs together.
#pragma once

#include <llvm/IR/Function.h>

#include <optional>

namespace hiplab::engine {

// Puts the function into the form that `widen` needs, and gives the share of its time that it would probably
// take once widened. Gives nothing if it cannot be widened.
std::optional<double> prepare_to_widen(llvm::Function& scalar);

// The function's last parameter is the number of a lane. It is replaced by one of the same name without that
// parameter, which does the work of all lanes.
void widen(llvm::Function& scalar);

}  // namespace hiplab::engine
