// Guesses, from IR, the instructions and registers that a GPU's compiler would spend. The weights are in issue
// slots, where a float multiply-add is one.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "cpu/compiler/passes.hpp"
#include "cpu/compiler/probes.hpp"
#include "cpu/compiler/waits.hpp"

namespace hiplab::cpu {
namespace {

using namespace llvm;

// A simple inner loop is unrolled about this far, which spreads its upkeep and overlaps its loads.
constexpr double unrolling = 4;

StringRef callee_of(const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call != nullptr ? call->getCalledOperand()->getName() : "";
}

bool feeds_only(const Instruction& instruction, std::initializer_list<unsigned> opcodes) {
    return instruction.hasOneUse() &&
           is_contained(opcodes, cast<Instruction>(instruction.user_back())->getOpcode());
}

double weigh_call(const CallInst& call) {
    StringRef name = callee_of(call);
    if (name == access_marker) return 1;
    if (name == wait_marker) return kind_of(call) == Wait::Rejoin ? 0 : 2;
    if (isa<MemIntrinsic>(call) || isAssumeLikeIntrinsic(&call)) return 0;
    name.consume_front("llvm.");
    if (name.starts_with("fabs")) return 0;
    if (name.starts_with("sqrt")) return 9;
    if (name.starts_with("pow")) return 60;
    for (const char* simple :
         {"fmin", "fmax", "fma", "copysign", "floor", "ceil", "trunc", "rint", "nearbyint"}) {
        if (name.starts_with(simple)) return 1;
    }
    for (const char* short_one : {"exp", "round", "lround", "lrint"}) {
        if (name.starts_with(short_one)) return 8;
    }
    for (const char* long_one : {"sin", "cos", "log"}) {
        if (name.starts_with(long_one)) return 25;
    }
    return isa<IntrinsicInst>(call) ? 1 : 30;
}

double weigh_instruction(const Instruction& instruction) {
    switch (instruction.getOpcode()) {
        // An access is weighed at its marker. What has none is a register or a constant.
        case Instruction::Load:
        case Instruction::Store:
        case Instruction::AtomicRMW:
        case Instruction::AtomicCmpXchg:
        case Instruction::PHI:
        case Instruction::Alloca:
        case Instruction::Freeze:
        case Instruction::FNeg:
        case Instruction::ExtractValue:
        case Instruction::ExtractElement:
        case Instruction::InsertElement: return 0;
        case Instruction::GetElementPtr:
            return cast<GetElementPtrInst>(instruction).hasAllConstantIndices() ? 0 : 1.5;
        case Instruction::Br: return cast<BranchInst>(instruction).isConditional() ? 1 : 0;
        case Instruction::Mul:
        case Instruction::Shl: return feeds_only(instruction, {Instruction::Add, Instruction::Sub}) ? 0 : 1;
        case Instruction::FMul: return feeds_only(instruction, {Instruction::FAdd, Instruction::FSub}) ? 0 : 1;
        case Instruction::FDiv: return 9;
        case Instruction::SDiv:
        case Instruction::UDiv:
        case Instruction::SRem:
        case Instruction::URem: return isa<Constant>(instruction.getOperand(1)) ? 4 : 16;
        case Instruction::Call: return weigh_call(cast<CallInst>(instruction));
        default: break;
    }
    if (!isa<CastInst>(instruction)) return 1;
    const bool converts =
        !isa<BitCastInst>(instruction) && (instruction.getType()->isFloatingPointTy() ||
                                           instruction.getOperand(0)->getType()->isFloatingPointTy());
    return converts ? 4 : 0;
}

double flops_of(const Instruction& instruction) {
    if (!instruction.getType()->isFloatingPointTy()) return 0;
    if (const StringRef callee = callee_of(instruction); !callee.empty())
        return callee.contains("fma") && !callee.contains("fmax") ? 2 : callee.contains("fmuladd") ? 2 : 1;
    return isa<BinaryOperator>(instruction) ? 1 : 0;
}

bool is_simple_loop(const Loop* loop) {
    if (loop == nullptr || !loop->isInnermost() || loop->getNumBlocks() > 3) return false;
    return none_of(loop->blocks(), [](const BasicBlock* block) {
        return any_of(*block, [](const Instruction& at) {
            return callee_of(at) == wait_marker && waits_for_block(kind_of(cast<CallInst>(at)));
        });
    });
}

// Arithmetic on nothing but the loop's counters.
bool is_upkeep(const Value* value, const Loop& loop, int depth = 0) {
    const auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || !loop.contains(instruction)) return true;
    if (instruction->getType()->isFloatingPointTy() || depth > 6) return false;
    if (isa<PHINode>(instruction)) return instruction->getParent() == loop.getHeader();
    const bool is_linear = is_contained(
        {Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::Shl}, instruction->getOpcode());
    return (is_linear || isa<CastInst, GetElementPtrInst, ICmpInst, BranchInst>(instruction)) &&
           all_of(instruction->operands(),
                  [&](const Value* operand) { return is_upkeep(operand, loop, depth + 1); });
}

// The longest chain of global loads that each need the one before. No load may pass a store that might be to
// it.
double count_waits(const BasicBlock& block, bool is_unrolled) {
    DenseMap<const Value*, unsigned> depths;
    unsigned longest = 0, last_store = 0;
    bool stores = false;
    for (const Instruction& instruction : block) {
        unsigned depth = 0;
        for (const Value* operand : instruction.operands()) depth = std::max(depth, depths.lookup(operand));
        const bool returns_old = isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) && !instruction.use_empty();
        const Value* address =
            returns_old ? instruction.getOperand(0) : getLoadStorePointerOperand(&instruction);
        const bool is_global = address != nullptr && space_of(address) >= Space::Variable &&
                               !instruction.hasMetadata(LLVMContext::MD_invariant_load);
        if (is_global && isa<StoreInst>(instruction)) {
            last_store = std::max(last_store, depth);
            stores = true;
        } else if (is_global) {
            depth = std::max(depth, last_store) + 1;
        } else if (callee_of(instruction) == wait_marker) {
            last_store = longest;
        }
        longest = std::max(longest, depths[&instruction] = depth);
    }
    return is_unrolled && !stores ? longest / unrolling : longest;
}

}  // namespace

void weigh(BasicBlock& block, const LoopInfo& loops, Site& site) {
    const Loop* loop = loops.getLoopFor(&block);
    const bool is_unrolled = is_simple_loop(loop);
    site.memory_waits = count_waits(block, is_unrolled);
    for (const Instruction& instruction : block) {
        double weight = weigh_instruction(instruction);
        // Doubles run at half the rate, and have no hardware to start a division or a root with.
        if (instruction.getType()->isDoubleTy()) weight *= weight > 8 ? 8 : 2;
        if (is_unrolled && is_upkeep(&instruction, *loop)) weight /= unrolling;
        const double flops = flops_of(instruction);
        const bool is_integer =
            isa<BinaryOperator>(instruction) && !instruction.getType()->isIntegerTy(1) && flops == 0;
        const bool is_barrier =
            callee_of(instruction) == wait_marker && waits_for_block(kind_of(cast<CallInst>(instruction)));
        if (weight == 0 && flops == 0 && !is_integer) continue;

        const std::uint32_t line = line_of(instruction);
        auto work = find_if(site.work, [&](const protocol::LineCounts& other) { return other.line == line; });
        protocol::Counts& counts =
            (work != site.work.end() ? *work : site.work.emplace_back(protocol::LineCounts{line})).counts;
        counts.instructions += weight;
        counts.flops += flops;
        counts.integer_operations += is_integer ? 1 : 0;
        counts.barriers += is_barrier ? 1 : 0;
        // A shuffle goes through the same port as shared memory, at about half the cost.
        counts.shared_passes +=
            callee_of(instruction) == wait_marker && kind_of(cast<CallInst>(instruction)) == Wait::Shuffle ? 0.5
                                                                                                           : 0;
    }
}

std::uint32_t guess_registers(Function& step, const LoopInfo& loops) {
    DenseMap<const Instruction*, std::size_t> places;
    DenseMap<const Loop*, std::size_t> loop_ends;
    for (BasicBlock* block : blocks_in_order(step, loops)) {
        for (const Instruction& instruction : *block) places.try_emplace(&instruction, places.size());
        for (const Loop* loop = loops.getLoopFor(block); loop != nullptr; loop = loop->getParentLoop())
            loop_ends[loop] = places.size();
    }
    // How the number of live registers changes at each place.
    std::vector<int> changes(places.size() + 1);
    for (const auto& [value, start] : places) {
        const bool is_free = weigh_instruction(*value) == 0 && !isa<PHINode, LoadInst>(value);
        if (value->use_empty() || is_free || value->getType()->isIntegerTy(1) ||
            value->hasMetadata(LLVMContext::MD_invariant_load))
            continue;
        std::size_t end = start;
        for (const User* user : value->users()) {
            const auto* use = cast<Instruction>(user);
            end = std::max(end, places.lookup(use));
            for (const Loop* loop = loops.getLoopFor(use->getParent());
                 loop != nullptr && !loop->contains(value); loop = loop->getParentLoop()) {
                end = std::max(end, loop_ends[loop]);
            }
        }
        const int width = value->getType()->isDoubleTy() ||
                                  (value->getType()->isPointerTy() && space_of(value) != Space::Shared)
                              ? 2
                              : 1;
        changes[start] += width;
        changes[end] -= width;
    }
    int live = 0, most = 0;
    for (const int change : changes) most = std::max(most, live += change);
    constexpr int always_needed = 8;
    return static_cast<std::uint32_t>(std::min(most + always_needed, 255));
}

}  // namespace hiplab::cpu
