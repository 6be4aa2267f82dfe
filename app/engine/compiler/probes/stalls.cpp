// Guesses how often a wavefront must stop for global memory. Loads that do not need each other are sent
// together, and cost one wait.
#include "engine/compiler/probes/probes.hpp"
#include "engine/compiler/waits.hpp"

namespace hiplab::engine {
namespace {

using namespace llvm;

// A compiler keeps about this many loads under way, to spare registers.
constexpr double loads_under_way = 14;
// A branch around more than this stays a branch, and no later load is sent before it.
constexpr double predicated_instructions = 10;

// Rounds of loads are numbered along the way through the kernel.
struct Rounds {
    unsigned last = 0;
    unsigned settled = 0;  // No load from here on is sent before this round is answered.
    unsigned stored = 0;   // Nor before this one, if it might be of what a store has written.
};

bool is_global(const Instruction& instruction) {
    const Value* address = isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction)
                               ? instruction.getOperand(0)
                               : getLoadStorePointerOperand(&instruction);
    return address != nullptr && space_of(address) >= Space::Variable &&
           !instruction.hasMetadata(LLVMContext::MD_invariant_load);
}

// Only __restrict__ lets a load pass a store.
bool may_pass_stores(const Instruction& load) { return load.hasMetadata(LLVMContext::MD_noalias); }

// Whether a load's answer decides where it reads in a later turn, as in a linked list or a binary search.
bool feeds_itself(const Instruction& load, const Loop& loop) {
    SmallPtrSet<const Value*, 16> reached;
    SmallVector<const Value*> open{&load};
    while (!open.empty()) {
        for (const User* user : open.pop_back_val()->users()) {
            if (user == &load) return true;
            if (loop.contains(cast<Instruction>(user)) && reached.insert(user).second) open.push_back(user);
        }
    }
    return false;
}

bool overlaps_turns(const Loop& loop) {
    bool stores = false, must_follow = false;
    for (const BasicBlock* block : loop.blocks()) {
        for (const Instruction& instruction : *block) {
            // No load is moved past an atomic, even one in shared memory.
            stores |= isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction);
            if (!is_global(instruction)) continue;
            if (feeds_itself(instruction, loop)) return false;
            stores |= instruction.mayWriteToMemory();
            must_follow |= !instruction.use_empty() && !may_pass_stores(instruction);
        }
    }
    return !stores || !must_follow;
}

}  // namespace

void count_memory_waits(const std::vector<BasicBlock*>& blocks, const LoopInfo& loops,
                        DenseMap<const BasicBlock*, Site>& code) {
    DenseMap<const BasicBlock*, Rounds> at_ends;
    DenseMap<const Value*, unsigned> needs;  // The round that each value needs.
    for (const BasicBlock* block : blocks) {
        const Loop* loop = loops.getLoopFor(block);
        Rounds rounds;
        bool is_new_start = false;
        for (const BasicBlock* before : predecessors(block)) {
            const Rounds end = at_ends.lookup(before);
            rounds = {std::max(rounds.last, end.last), std::max(rounds.settled, end.settled),
                      std::max(rounds.stored, end.stored)};
            is_new_start |= loops.getLoopFor(before) != loop;
        }
        if (const BasicBlock* chooser = block->getSinglePredecessor()) {
            rounds.settled = std::max(rounds.settled, needs.lookup(chooser->getTerminator()));
            is_new_start |= code[block].cost.instructions > predicated_instructions;
        }
        if (is_new_start) rounds.settled = rounds.last;

        const unsigned first = rounds.last;
        double loads = 0;
        for (const Instruction& instruction : *block) {
            unsigned round = 0;
            for (const Value* operand : instruction.operands()) round = std::max(round, needs.lookup(operand));
            if (const std::optional<Wait> wait = wait_at(instruction); wait && wait != Wait::Rejoin) {
                rounds.settled = rounds.last;
            } else if (is_global(instruction) && instruction.use_empty()) {
                rounds.stored = std::max(rounds.stored, round);
            } else if (is_global(instruction)) {
                round = std::max({round, rounds.settled, may_pass_stores(instruction) ? 0 : rounds.stored}) + 1;
                ++loads;
            }
            rounds.last = std::max(rounds.last, needs[&instruction] = round);
        }
        at_ends[block] = rounds;
        const double turns = loop != nullptr && overlaps_turns(*loop) ? guess_unrolling(loop) : 1;
        code[block].memory_waits = std::max((rounds.last - first) / turns, loads / loads_under_way);
    }
}

}  // namespace hiplab::engine
