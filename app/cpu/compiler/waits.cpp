#include "cpu/compiler/waits.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include <map>

#include "cpu/compiler/passes.hpp"

namespace hiplab::cpu {
namespace {

using namespace llvm;

CallInst* as_wait(Instruction& instruction) {
    auto* call = dyn_cast<CallInst>(&instruction);
    return call != nullptr && call->getCalledOperand()->getName() == wait_marker ? call : nullptr;
}

bool waits_for_wavefront(Instruction& instruction) {
    const CallInst* wait = as_wait(instruction);
    return wait != nullptr && !waits_for_block(kind_of(*wait));
}

CallInst* insert_rejoin(Instruction& before) {
    IRBuilder<> builder(&before);
    const FunctionCallee marker = before.getModule()->getOrInsertFunction(
        wait_marker, builder.getInt64Ty(), builder.getInt32Ty(), builder.getInt64Ty(), builder.getInt32Ty());
    return builder.CreateCall(marker, {builder.getInt32(static_cast<unsigned>(Wait::Rejoin)),
                                       builder.getInt64(0), builder.getInt32(0)});
}

}  // namespace

Wait kind_of(const CallInst& wait) {
    const auto last = static_cast<std::uint64_t>(Wait::Shuffle);
    return static_cast<Wait>(cast<ConstantInt>(wait.getArgOperand(0))->getLimitedValue(last));
}

bool keep_lanes_together(Function& step) {
    for (Instruction& instruction : instructions(step)) {
        const Value* address = getLoadStorePointerOperand(&instruction);
        if (address != nullptr && instruction.isVolatile() && !isa<AllocaInst>(getUnderlyingObject(address))) {
            insert_rejoin(instruction);
        }
    }
    return any_of(instructions(step), waits_for_wavefront);
}

std::vector<CallInst*> order_waits(Function& step) {
    const DominatorTree dominators(step);
    const LoopInfo loops(dominators);
    const ReversePostOrderTraversal<Function*> blocks(&step);
    DenseMap<const BasicBlock*, std::size_t> rank;
    for (const BasicBlock* block : blocks) rank.try_emplace(block, rank.size());

    // A place is the ranks of the loops around it, outermost first, and then its own.
    using Place = std::vector<std::size_t>;
    const auto place_in = [&](const Loop* loop, Place place) {
        for (; loop != nullptr; loop = loop->getParentLoop())
            place.insert(place.begin(), rank[loop->getHeader()]);
        return place;
    };
    std::map<Place, CallInst*> waits;
    for (BasicBlock* block : blocks) {
        for (Instruction& instruction : *block) {
            if (CallInst* wait = as_wait(instruction)) {
                waits.emplace(place_in(loops.getLoopFor(block), {rank[block], waits.size()}), wait);
            }
        }
    }
    for (const Loop* loop : loops.getLoopsInPreorder()) {
        if (any_of(loop->blocks(), [](BasicBlock* block) { return any_of(*block, waits_for_wavefront); })) {
            // Every turn passes through the header, so the wait stands there but ranks as the loop's last.
            waits.emplace(place_in(loop, {SIZE_MAX}), insert_rejoin(*loop->getHeader()->getFirstInsertionPt()));
        }
    }
    const auto ordered = make_second_range(waits);
    return {ordered.begin(), ordered.end()};
}

}  // namespace hiplab::cpu
