// Writes the code for a gang: threads that run side by side, one in each lane of a vector.
#pragma once

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/IR/IRBuilder.h>

#include <functional>

#include "engine/abi.hpp"
#include "engine/compiler/lanes/plan.hpp"

namespace hiplab::engine {

class Gang {
public:
    // `wide` is empty, and has the plan's parameters but for the lane.
    Gang(const Plan& its_plan, llvm::Function& wide);

    const Plan& plan;
    llvm::IRBuilder<llvm::InstSimplifyFolder> builder;
    llvm::Value* mask = nullptr;  // An i32 with a bit for each lane that is running this block. It is never 0.
    llvm::DenseMap<const llvm::Value*, llvm::Value*> values;  // A vector for each that varies.
    // Where the code of each finished block ends, before its lanes go their ways.
    llvm::DenseMap<const llvm::BasicBlock*, llvm::BasicBlock*> ends;

    static llvm::VectorType* vector_of(llvm::Type* type) {
        return llvm::FixedVectorType::get(type, gang_lanes);
    }
    // What a value of the scalar function has become: a vector only if it varies.
    llvm::Value* get(llvm::Value* scalar) const;
    llvm::Value* in_all_lanes(llvm::Value* scalar);
    llvm::Value* bits_of(llvm::Value* truths);
    llvm::Value* truths_of(llvm::Value* bits);
    llvm::Value* is_full() { return builder.CreateICmpEQ(mask, builder.getInt32((1U << gang_lanes) - 1)); }

    llvm::BasicBlock* add_block();
    llvm::AllocaInst* add_variable(llvm::Type* type);
    // Adds a copy of the instruction, with the operands that `operand` gives, and with no promise about
    // overflow.
    llvm::Instruction* copy(llvm::Instruction& scalar, llvm::function_ref<llvm::Value*(llvm::Value*)> operand);

    // Runs the instruction in a loop over the lanes of the mask. It is right for anything, and slow.
    llvm::Value* lane_by_lane(llvm::Instruction& scalar);

    struct Shortcut {
        llvm::Value* applies;
        std::function<llvm::Value*()> write;
    };
    // Takes the first shortcut that applies as the gang runs, or else goes lane by lane.
    llvm::Value* with_shortcuts(llvm::Instruction& scalar, llvm::ArrayRef<Shortcut> shortcuts);

private:
    llvm::Value* spill(llvm::Value* vector, std::size_t buffer, llvm::IRBuilderBase& writer);

    llvm::Function& wide_;
    std::vector<llvm::AllocaInst*> buffers_;
};

// Whether the CPU can do this for a whole vector. It is no load, store, phi or branch.
bool has_vector_form(const llvm::Instruction& scalar);

// For an instruction that varies, and has a vector form.
llvm::Value* write_operation(Gang& gang, llvm::Instruction& scalar);

}  // namespace hiplab::engine
