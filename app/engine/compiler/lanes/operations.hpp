// Arithmetic and maths for all the lanes of a gang at once.
#pragma once

#include "engine/compiler/lanes/gang.hpp"

namespace hiplab::engine {

// Whether the CPU can do this for a whole vector. It is no load, store, phi or branch.
bool has_vector_form(const llvm::Instruction& scalar);

// For an instruction that varies, and has a vector form.
llvm::Value* write_operation(Gang& gang, llvm::Instruction& scalar);

}  // namespace hiplab::engine
