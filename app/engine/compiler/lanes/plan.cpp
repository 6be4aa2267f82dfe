#include "engine/compiler/lanes/plan.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Transforms/Utils/Local.h>

#include "engine/compiler/target.hpp"
#include "engine/compiler/waits.hpp"

namespace hiplab::engine {

using namespace llvm;

bool Plan::prepare(Function& scalar) {
    run_passes(scalar, "lower-switch,loop-simplify,lcssa");
    removeUnreachableBlocks(scalar);
    const DominatorTree dominators(scalar);
    ReversePostOrderTraversal<Function*> blocks(&scalar);
    return !containsIrreducibleCFG<BasicBlock*>(blocks, LoopInfo(dominators));
}

Plan::Plan(Function& scalar, ArrayRef<const Value*> sources)
    : function(scalar),
      lane(std::prev(scalar.arg_end())),
      dominators(scalar),
      loops(dominators),
      varying_(sources.begin(), sources.end()) {
    put_in_order();
    waiting_.assign(order.size(), BitVector(static_cast<unsigned>(order.size())));
    for (bool changed = true; std::exchange(changed, false);) {
        for (BasicBlock* block : order) {
            for (const Instruction& instruction : *block) {
                if (!varies(&instruction) && has_cause_to_vary(instruction))
                    changed |= varying_.insert(&instruction).second;
            }
            const SmallVector<BasicBlock*, 2> targets(successors(block));
            if (varies(block->getTerminator())) {
                changed |= spread_waiting(block, targets);
            } else {
                for (BasicBlock* target : targets) changed |= spread_waiting(block, target);
            }
        }
    }
}

// A walk of the dominator tree, in which a loop's exits hang from its header. In that order a gang can reach a
// block only by way of those that dominate it, so every value stays defined where it is used.
void Plan::put_in_order() {
    DenseMap<BasicBlock*, SmallVector<BasicBlock*, 2>> children;
    const auto blocks = blocks_in_order(function, loops);
    for (BasicBlock* block : drop_begin(blocks)) {
        BasicBlock* parent = dominators.getNode(block)->getIDom()->getBlock();
        for (const Loop* loop = loops.getLoopFor(parent); loop != nullptr && !loop->contains(block);
             loop = loop->getParentLoop()) {
            parent = loop->getHeader();
        }
        children[parent].push_back(block);
    }
    for (SmallVector<BasicBlock*> unvisited{&function.getEntryBlock()}; !unvisited.empty();) {
        BasicBlock* block = unvisited.pop_back_val();
        ranks_[block] = static_cast<unsigned>(order.size());
        order.push_back(block);
        append_range(unvisited, reverse(children[block]));
    }
}

bool Plan::has_cause_to_vary(const Instruction& instruction) const {
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return true;
    // Lanes that arrive by different ways, or from different turns of a loop, bring different values.
    if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
        if (any_of(phi->blocks(), [&](const BasicBlock* from) { return may_wait_at(phi->getParent(), from); }))
            return true;
    }
    return any_of(instruction.operand_values(), [&](const Value* operand) { return varies(operand); });
}

// Within one turn of the loop that both are in. A trap ends the whole kernel, so it is no way round.
bool Plan::always_leads_to(const BasicBlock* from, const BasicBlock* to) const {
    BitVector reached(static_cast<unsigned>(order.size()));
    reached.set(rank(from));
    for (unsigned place = rank(from); place < rank(to); ++place) {
        if (!reached.test(place)) continue;
        if (isa<ReturnInst>(order[place]->getTerminator())) return false;
        for (const BasicBlock* next : successors(order[place])) {
            if (isa<UnreachableInst>(next->getTerminator())) continue;
            if (rank(next) <= rank(from) || rank(next) > rank(to)) return false;
            reached.set(rank(next));
        }
    }
    return true;
}

const BasicBlock* Plan::same_lanes_as(const BasicBlock* block) const {
    const Loop* loop = loops.getLoopFor(block);
    if (loop != nullptr && loop->getHeader() == block) {
        const BasicBlock *last = loop->getLoopLatch(), *before = loop->getLoopPreheader();
        const bool keeps_lanes = before != nullptr && last != nullptr && last == loop->getExitingBlock() &&
                                 !varies(last->getTerminator());
        return keeps_lanes ? before : block;
    }
    const DomTreeNode* above = dominators.getNode(block)->getIDom();
    while (above != nullptr && loops.getLoopFor(above->getBlock()) != loop) above = above->getIDom();
    return above != nullptr && always_leads_to(above->getBlock(), block) ? above->getBlock() : block;
}

BitVector Plan::pending_after(const BasicBlock* block, ArrayRef<BasicBlock*> targets) const {
    BitVector pending = waiting_[rank(block)];
    for (const BasicBlock* target : targets) pending.set(rank(target));
    return pending;
}

std::vector<BasicBlock*> Plan::next_after(const BasicBlock* block, ArrayRef<BasicBlock*> targets) const {
    const unsigned last = std::max(rank(targets.front()), rank(targets.back()));
    const BitVector pending = pending_after(block, targets);
    std::vector<BasicBlock*> candidates;
    for (const unsigned place : pending.set_bits()) {
        if (place <= last) candidates.push_back(order[place]);
    }
    return candidates;
}

bool Plan::spread_waiting(const BasicBlock* block, ArrayRef<BasicBlock*> targets) {
    BitVector pending = pending_after(block, targets);
    bool changed = false;
    for (const BasicBlock* next : next_after(block, targets)) {
        pending.reset(rank(next));
        changed |= pending.test(waiting_[rank(next)]);
        waiting_[rank(next)] |= pending;
    }
    return changed;
}

}  // namespace hiplab::engine
