// Lets a sample leave out the middle of a long loop, so that it takes no longer for a large problem than for a
// small one. The loop's counters jump ahead, and it ends by its own test.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

#include "engine/compiler/passes.hpp"
#include "engine/compiler/probes/probes.hpp"

namespace hiplab::engine {
namespace {

using namespace llvm;

constexpr int max_depth = 12;

class Shortcut {
public:
    Shortcut(Loop& loop, BasicBlock& before, BasicBlock& latch)
        : loop_(loop), before_(before), latch_(latch), ahead_(before.getTerminator()) {
        for (PHINode& phi : loop.getHeader()->phis()) {
            if (phi.getType()->isIntOrPtrTy() && is_step_from(phi.getIncomingValueForBlock(&latch), phi))
                counters_.push_back(&phi);
        }
    }

    std::optional<SkippingLoop::Kind> add(const DominatorTree& dominators, Value* limits,
                                          Value* skipped_address) {
        SmallVector<BasicBlock*> exiting;
        loop_.getExitingBlocks(exiting);
        for (BasicBlock* block : exiting) {
            const auto* branch = dyn_cast<BranchInst>(block->getTerminator());
            if (branch != nullptr && dominators.dominates(block, &latch_)) {
                bound_turns(branch->getCondition(), loop_.contains(branch->getSuccessor(0)));
            } else {
                is_open_ = true;
            }
        }
        if (turns_ == nullptr) return std::nullopt;
        SkippingLoop::Kind kind = loop_.isInnermost() ? SkippingLoop::Innermost : SkippingLoop::Outer;
        if (is_open_) kind = SkippingLoop::Open;

        Type* wide = ahead_.getInt64Ty();
        Value* limit = ahead_.CreateLoad(wide, ahead_.CreateConstGEP1_64(wide, limits, kind));
        Value* spare = ahead_.CreateSub(turns_, ahead_.CreateAdd(limit, ahead_.getInt64(1)));
        Value* skipped = keep_if(ahead_, ahead_.CreateAnd(is_positive(limit), is_positive(spare)), spare);
        std::vector<Value*> steps;
        steps.reserve(counters_.size());
        for (PHINode* counter : counters_)
            steps.push_back(
                ahead_.CreateSub(widen(at_turn(counter, 1), true), widen(at_turn(counter, 0), true)));

        // The header starts with the wait that keeps lanes together, which must stay first.
        BasicBlock& header = *loop_.getHeader();
        PHINode* turn = IRBuilder<>(&header, header.begin()).CreatePHI(wide, 2);
        IRBuilder<> inside(header.getFirstNonPHI()->getNextNode());
        Value* next = inside.CreateAdd(turn, inside.getInt64(1));
        for (BasicBlock* from : predecessors(&header))
            turn->addIncoming(from == &latch_ ? next : inside.getInt64(0), from);
        Value* stands_in = inside.CreateAnd(inside.CreateICmpUGE(turn, inside.CreateLShr(limit, 1)),
                                            inside.CreateICmpULT(turn, limit));
        inside.CreateStore(keep_if(inside, stands_in, skipped), skipped_address);
        Value* jump = keep_if(inside, inside.CreateICmpEQ(turn, limit), skipped);
        for (std::size_t i = 0; i < counters_.size(); ++i) {
            PHINode* counter = counters_[i];
            Value* distance = inside.CreateMul(jump, steps[i]);
            Value* moved = counter->getType()->isPointerTy()
                               ? inside.CreatePtrAdd(counter, distance)
                               : inside.CreateAdd(counter, inside.CreateTrunc(distance, counter->getType()));
            counter->replaceUsesWithIf(moved, [&](const Use& use) { return use.getUser() != moved; });
        }
        return kind;
    }

private:
    static Value* keep_if(IRBuilder<>& builder, Value* condition, Value* number) {
        return builder.CreateSelect(condition, number, builder.getInt64(0));
    }
    Value* is_positive(Value* number) { return ahead_.CreateICmpSGT(number, ahead_.getInt64(0)); }

    Value* widen(Value* value, bool is_signed) {
        return value->getType()->isPointerTy() ? ahead_.CreatePtrToInt(value, ahead_.getInt64Ty())
                                               : ahead_.CreateIntCast(value, ahead_.getInt64Ty(), is_signed);
    }

    // The same in every turn, and harmless to work out before the first.
    bool is_steady(const Value* value, int depth = 0) const {
        const auto* instruction = dyn_cast<Instruction>(value);
        if (instruction == nullptr || !loop_.contains(instruction)) return true;
        if (isa<PHINode>(instruction) || depth > max_depth) return false;
        // The engine's divisions cannot trap, unless the optimiser relies on a test that comes before them.
        const bool is_sure_division = instruction->isIntDivRem() &&
                                      instruction->getParent() == loop_.getHeader() &&
                                      before_.getSingleSuccessor() != nullptr;
        const bool is_harmless =
            is_sure_division || instruction->hasMetadata(LLVMContext::MD_invariant_load) ||
            (!instruction->mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(instruction));
        return is_harmless && all_of(instruction->operands(),
                                     [&](const Value* operand) { return is_steady(operand, depth + 1); });
    }

    // The only operand that is not steady, if there is just one.
    const Use* varying_operand(const Instruction& instruction) const {
        const auto varies = [&](const Use& operand) { return !is_steady(operand); };
        return count_if(instruction.operands(), varies) == 1 ? find_if(instruction.operands(), varies)
                                                             : nullptr;
    }

    static bool is_sum(const Instruction& instruction) {
        using namespace PatternMatch;
        return match(&instruction, m_AddLike(m_Value(), m_Value())) ||
               instruction.getOpcode() == Instruction::Sub ||
               isa<GetElementPtrInst, SExtInst, ZExtInst, TruncInst>(instruction);
    }

    // The phi plus something steady.
    bool is_step_from(const Value* value, const PHINode& phi) const {
        for (int depth = 0; value != &phi; ++depth) {
            const auto* instruction = dyn_cast<Instruction>(value);
            if (instruction == nullptr || depth > max_depth || !is_sum(*instruction)) return false;
            const Use* operand = varying_operand(*instruction);
            if (operand == nullptr || (operand->getOperandNo() != 0 && !instruction->isCommutative()))
                return false;
            value = operand->get();
        }
        return true;
    }

    // It changes by the same amount in every turn.
    bool is_linear(const Value* value, int depth = 0) const {
        if (is_steady(value) || is_contained(counters_, value)) return true;
        const auto& instruction = *cast<Instruction>(value);
        const Use* factor = varying_operand(instruction);
        const bool is_multiple =
            factor != nullptr && (instruction.getOpcode() == Instruction::Mul ||
                                  (instruction.getOpcode() == Instruction::Shl && factor->getOperandNo() == 0));
        return depth < max_depth && (is_sum(instruction) || is_multiple) &&
               all_of(
                   instruction.operands(), [&](const Value* operand) { return is_linear(operand, depth + 1); });
    }

    // Works out before the loop what a linear value will be in its first turn or its second.
    Value* at_turn(Value* value, unsigned turn) {
        auto* instruction = dyn_cast<Instruction>(value);
        if (instruction == nullptr || !loop_.contains(instruction)) return value;
        if (auto* counter = dyn_cast<PHINode>(instruction)) {
            return turn == 0 ? counter->getIncomingValueForBlock(&before_)
                             : at_turn(counter->getIncomingValueForBlock(&latch_), 0);
        }
        if (Value* known = copies_[turn].lookup(value)) return known;
        Instruction* copy = instruction->clone();
        copy->dropPoisonGeneratingAnnotations();
        for (Use& operand : copy->operands()) operand.set(at_turn(operand.get(), turn));
        return copies_[turn][value] = ahead_.Insert(copy);
    }

    // Lowers `turns_` to the number in which `condition` is sure to be `stays`. A test of data tells nothing.
    void bound_turns(Value* condition, bool stays) {
        using namespace PatternMatch;
        Value *left = nullptr, *right = nullptr;
        if (stays ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                  : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
            bound_turns(left, stays);
            return bound_turns(right, stays);
        }
        const auto* test = dyn_cast<ICmpInst>(condition);
        if (is_steady(condition)) return;
        if (test == nullptr || !is_linear(test->getOperand(0)) || !is_linear(test->getOperand(1))) {
            is_open_ = true;
            return;
        }
        const ICmpInst::Predicate holds = stays ? test->getPredicate() : test->getInversePredicate();
        if (holds == ICmpInst::ICMP_EQ) return;

        // The test holds while this gap is above 0.
        const auto gap_at = [&](unsigned turn) {
            const unsigned low = ICmpInst::isGT(holds) || ICmpInst::isGE(holds) ? 1 : 0;
            const auto side = [&](unsigned operand) {
                return widen(at_turn(test->getOperand(operand), turn), !ICmpInst::isUnsigned(holds));
            };
            Value* gap = ahead_.CreateSub(side(1 - low), side(low));
            if (holds == ICmpInst::ICMP_NE)
                return ahead_.CreateBinaryIntrinsic(Intrinsic::abs, gap, ahead_.getFalse());
            return ahead_.CreateAdd(gap, ahead_.getInt64(ICmpInst::isNonStrictPredicate(holds) ? 1 : 0));
        };
        Value* gap = ahead_.CreateFreeze(gap_at(0));
        Value* step = ahead_.CreateFreeze(ahead_.CreateSub(gap, gap_at(1)));
        Value* one = ahead_.getInt64(1);
        Value* whole_steps =
            ahead_.CreateSDiv(ahead_.CreateSub(gap, one), ahead_.CreateSelect(is_positive(step), step, one));
        Value* turns = keep_if(ahead_, is_positive(step), ahead_.CreateAdd(whole_steps, one));
        turns_ = turns_ == nullptr ? turns : ahead_.CreateBinaryIntrinsic(Intrinsic::smin, turns_, turns);
    }

    Loop& loop_;
    BasicBlock &before_, &latch_;
    IRBuilder<> ahead_;
    std::vector<PHINode*> counters_;
    std::array<DenseMap<const Value*, Value*>, 2> copies_;  // By turn.
    Value* turns_ = nullptr;
    bool is_open_ = false;
};

}  // namespace

std::optional<SkippingLoop::Kind> add_shortcut(Loop& loop, const DominatorTree& dominators, Value* limits,
                                               Value* skipped) {
    BasicBlock *before = loop.getLoopPredecessor(), *latch = loop.getLoopLatch();
    if (before == nullptr || latch == nullptr) return std::nullopt;
    return Shortcut(loop, *before, *latch).add(dominators, limits, skipped);
}

}  // namespace hiplab::engine
