// Finds the places in a step function at which a thread must wait for others, and puts them in order.
#pragma once

#include <llvm/IR/Instructions.h>

#include <vector>

#include "cpu/abi.hpp"

namespace hiplab::cpu {

Wait kind_of(const llvm::CallInst& wait);

// Makes a wavefront's lanes wait for each other at every volatile access, as lanes that move together do.
// Returns whether the function now has any wait that is for a wavefront.
bool keep_lanes_together(llvm::Function& step);

// Every wait in the order of the program, a loop's before those that follow the loop. Adds one at the end of
// each turn of a loop in which lanes cooperate, so that none starts the next turn early. Running the lanes at
// the earliest wait first then brings them together again wherever a GPU would.
std::vector<llvm::CallInst*> order_waits(llvm::Function& step);

}  // namespace hiplab::cpu
