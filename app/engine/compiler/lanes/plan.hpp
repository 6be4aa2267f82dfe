// Which values differ between the lanes of a gang, and how a gang goes through a function whose lanes part
// ways.
//
// The basic blocks are put in one order, and the gang always runs the earliest block at which any lane is. So
// lanes that part at a branch meet again where the ways do, and a branch that they all take alike stays a
// branch.
#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <vector>

namespace hiplab::engine {

// On the load of a value that all of a block's threads have in common. It gives the offset of that value's
// slot.
constexpr const char* common_tag = "hiplab.common";

class Plan {
public:
    // Gives the function the form that a plan needs: one latch for each loop, no switch, and LCSSA. Fails if a
    // loop can be entered in the middle.
    static bool prepare(llvm::Function& scalar);

    // The function's last parameter is the lane.
    explicit Plan(llvm::Function& scalar) : Plan(scalar, {std::prev(scalar.arg_end())}) {}
    // `sources` are what differs between the lanes to begin with.
    Plan(llvm::Function& scalar, llvm::ArrayRef<const llvm::Value*> sources);

    llvm::Function& function;
    llvm::Argument* const lane;
    const llvm::DominatorTree dominators;
    const llvm::LoopInfo loops;
    // Each block is followed by those that it dominates, and a loop's blocks are together.
    std::vector<llvm::BasicBlock*> order;

    bool varies(const llvm::Value* value) const { return varying_.contains(value); }
    // Whether other lanes may be waiting at `place` while `running` runs.
    bool may_wait_at(const llvm::BasicBlock* place, const llvm::BasicBlock* running) const {
        return waiting_[rank(running)].test(rank(place));
    }
    bool has_all_lanes(const llvm::BasicBlock* block) const { return waiting_[rank(block)].none(); }
    // A block that dominates this one and always has just the same lanes. It may be the block itself.
    const llvm::BasicBlock* same_lanes_as(const llvm::BasicBlock* block) const;
    // The blocks that may run next, in order, once the lanes of `block` have gone to `targets`. If none of the
    // others has a lane, the last has.
    std::vector<llvm::BasicBlock*> next_after(const llvm::BasicBlock* block,
                                              llvm::ArrayRef<llvm::BasicBlock*> targets) const;

private:
    unsigned rank(const llvm::BasicBlock* block) const { return ranks_.lookup(block); }
    llvm::BitVector pending_after(const llvm::BasicBlock* block,
                                  llvm::ArrayRef<llvm::BasicBlock*> targets) const;
    bool always_leads_to(const llvm::BasicBlock* from, const llvm::BasicBlock* to) const;
    void put_in_order();
    bool has_cause_to_vary(const llvm::Instruction& instruction) const;
    bool spread_waiting(const llvm::BasicBlock* block, llvm::ArrayRef<llvm::BasicBlock*> targets);

    llvm::DenseMap<const llvm::BasicBlock*, unsigned> ranks_;
    llvm::DenseSet<const llvm::Value*> varying_;
    std::vector<llvm::BitVector> waiting_;  // By rank.
};

}  // namespace hiplab::engine
