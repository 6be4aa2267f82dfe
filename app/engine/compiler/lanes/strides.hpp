// Guesses by how much a value grows from one lane to the next. A guess is tested as the gang runs, so a wrong
// one costs only time.
#pragma once

#include <llvm/IR/Instructions.h>

#include "engine/compiler/lanes/plan.hpp"

namespace hiplab::engine {

// An operand that an instruction multiplies by the same number in every lane, and adds to its result.
struct Term {
    llvm::Value* operand;
    llvm::Value* factor;
};

// The varying terms of a sum, product, cast or address. Empty if the instruction is not linear in them.
llvm::SmallVector<Term, 2> linear_terms(llvm::Instruction& instruction, const Plan& plan);

enum class Memory : std::uint8_t {
    Slots,   // One worker's, with room for a whole gang beyond the block's last thread.
    Shared,  // One worker's, and small.
    Any,
};

Memory memory_at(const llvm::Value* address);

struct Stride {
    enum Kind : std::uint8_t {
        Likely,     // It is probably `step`.
        Measured,   // The value was kept across a barrier. Lanes 0 and 1 will tell.
        Scattered,  // It follows data, or a row's length.
    };

    Kind kind = Likely;
    std::int64_t step = 0;
};

class Strides {
public:
    explicit Strides(const Plan& plan);

    Stride of(const llvm::Value* value) const { return guesses_.lookup(value); }
    // Whether the lanes of this load or store will probably be served together.
    bool is_regular(llvm::Instruction& access) const;

private:
    Stride guess(llvm::Instruction& instruction) const;
    Stride sum_of(llvm::ArrayRef<Term> terms) const;
    Stride one_of(llvm::ArrayRef<llvm::Value*> choices) const;

    const Plan& plan_;
    llvm::DenseMap<const llvm::Value*, Stride> guesses_;
};

// The bytes that a load or store moves.
std::int64_t size_of_access(llvm::Instruction& access);

}  // namespace hiplab::engine
