// Tests each index against the bound that its type gives, and announces accesses and fences to the checker.
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "engine/compiler/checks/checks.hpp"
#include "engine/compiler/passes.hpp"
#include "engine/compiler/target.hpp"

namespace hiplab::engine {
namespace {

using namespace llvm;
using protocol::AccessKind;
using Extent = CheckSite::Extent;
using Home = CheckSite::Home;

struct Bound {
    Value *holds, *index;
    std::uint64_t length;
    Extent extent;
};

// Null unless the object is a variable whose size is known.
Type* type_of(const Value& object) {
    if (const auto* local = dyn_cast<AllocaInst>(&object)) return local->getAllocatedType();
    const auto* variable = dyn_cast<GlobalVariable>(&object);
    return variable != nullptr && variable->hasInitializer() ? variable->getValueType() : nullptr;
}

Home home_of(const Value& object) {
    if (isa<AllocaInst>(object)) return Home::Private;
    const auto* variable = dyn_cast<GlobalVariable>(&object);
    if (variable == nullptr) return Home::Unknown;
    return variable->getAddressSpace() == shared_address_space ? Home::Shared : Home::Variable;
}

// threadIdx and its kin, the buffer of arguments, and what the engine itself has put in.
bool is_the_engines(const Instruction& at, const Value& object) {
    const auto* variable = dyn_cast<GlobalVariable>(&object);
    const auto* source = dyn_cast<LoadInst>(&object);
    return at.hasMetadata(LLVMContext::MD_nosanitize) || at.hasMetadata(LLVMContext::MD_invariant_load) ||
           (variable != nullptr && variable->isDeclaration() && home_of(object) != Home::Shared) ||
           (source != nullptr && source->hasMetadata(LLVMContext::MD_dereferenceable));
}

// The subscripts that lead straight to an access. Those before any arithmetic on a pointer are left out, since
// `(&tile[0][0])[k]` may roam the whole array, and `&row[n]` may be taken as long as it is not used.
void add_subscripts(IRBuilder<>& builder, const Path& path, std::vector<Bound>& bounds) {
    Type* reached = nullptr;
    for (GEPOperator* step : path.steps) {
        // Past a cast, the types before it say nothing of what is meant.
        if (reached != nullptr && step->getResultElementType() != reached) return;
        Type* container = nullptr;
        for (auto index = gep_type_begin(step); index != gep_type_end(step); ++index) {
            Type* within = std::exchange(container, index.getIndexedType());
            // An array of one element, or none, stands for one whose length is settled later.
            if (within == nullptr || !within->isArrayTy() || within->getArrayNumElements() < 2) continue;
            Value* subscript = builder.CreateSExtOrTrunc(index.getOperand(), builder.getInt64Ty());
            Type* whole = type_of(*path.object);
            const Extent extent = within == whole ? (container->isArrayTy() ? Extent::Rows : Extent::Whole)
                                  : whole == nullptr || element_of(whole) != element_of(within) ? Extent::Member
                                                                                                : Extent::Row;
            bounds.push_back({builder.CreateICmpULT(subscript, builder.getInt64(within->getArrayNumElements())),
                              subscript, within->getArrayNumElements(), extent});
        }
        if (step->getNumIndices() < 2 || !isa<ConstantInt>(step->getOperand(1)) ||
            !cast<ConstantInt>(step->getOperand(1))->isZero())
            return;
        reached = step->getSourceElementType();
    }
}

// For an access that runs over the end, the index is that of its last element.
void add_whole(IRBuilder<>& builder, const Path& path, Value* size, std::vector<Bound>& bounds) {
    Type* type = type_of(*path.object);
    if (type == nullptr) return;
    const DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
    const std::uint64_t bytes = layout.getTypeAllocSize(type),
                        element = std::max<std::uint64_t>(1, layout.getTypeAllocSize(element_of(type)));
    Value *offset = path.offset(builder), *end = builder.CreateAdd(offset, size);
    Value* starts_inside = builder.CreateICmpULT(offset, builder.getInt64(bytes));
    Value* holds =
        builder.CreateOr(builder.CreateAnd(starts_inside, builder.CreateICmpULE(end, builder.getInt64(bytes))),
                         builder.CreateIsNull(size));
    Value* stray = builder.CreateSelect(starts_inside, builder.CreateSub(end, builder.getInt64(1)), offset);
    bounds.push_back(
        {holds, builder.CreateSDiv(stray, builder.getInt64(element)), bytes / element, Extent::Whole});
}

bool checks_again(const Instruction& instruction) {
    using Update = AtomicRMWInst;
    const auto* update = dyn_cast<Update>(&instruction);
    return isa<AtomicCmpXchgInst>(instruction) ||
           (update != nullptr &&
            is_contained({Update::Min, Update::Max, Update::UMin, Update::UMax, Update::FMin, Update::FMax},
                         update->getOperation()));
}

bool releases(const Instruction& at) {
    if (const auto* store = dyn_cast<StoreInst>(&at)) return isReleaseOrStronger(store->getOrdering());
    if (const auto* update = dyn_cast<AtomicRMWInst>(&at)) return isReleaseOrStronger(update->getOrdering());
    const auto* swap = dyn_cast<AtomicCmpXchgInst>(&at);
    return swap != nullptr && isReleaseOrStronger(swap->getSuccessOrdering());
}

// 0 unless it is a plain load or store of one number.
std::size_t plain_bytes(const MemoryUse& use) {
    const Instruction& at = use.at();
    if (!isa<LoadInst, StoreInst>(at) || use.kind == AccessKind::Atomic || at.isAtomic() || at.isVolatile())
        return 0;
    const std::size_t bytes = cast<ConstantInt>(use.size)->getZExtValue();
    return isPowerOf2_64(bytes) && bytes <= most_plain_bytes ? bytes : 0;
}

class AccessWatcher {
public:
    AccessWatcher(Function& function, std::vector<CheckSite>& sites) : function_(function), sites_(sites) {}

    void run() {
        const DominatorTree dominators(function_);
        for (Instruction& instruction : instructions(function_)) {
            if (checks_again(instruction)) second_looks_.push_back(&instruction);
        }
        std::vector<std::pair<MemoryUse, CheckSite>> uses;
        for (Instruction& instruction : instructions(function_)) {
            if (const auto* fence = dyn_cast<FenceInst>(&instruction)) {
                IRBuilder<> builder(&instruction);
                call_by_name(builder, fence_name, builder.getVoidTy(),
                             {builder.getInt32(fence->getSyncScopeID() == SyncScope::SingleThread ? 0 : 1)});
            }
            for (const MemoryUse& use : memory_uses(instruction)) {
                if (!is_the_engines(instruction, *Path(use.address->get()).object))
                    uses.emplace_back(use, describe(use, dominators));
            }
        }
        for (const auto& [use, site] : uses) watch(use, site);
    }

private:
    CheckSite describe(const MemoryUse& use, const DominatorTree& dominators) const {
        const Instruction& at = use.at();
        const Value& object = *Path(use.address->get()).object;
        const auto* update = dyn_cast<AtomicRMWInst>(&at);
        const auto is_second_look = [&](const Instruction* later) {
            return Path(later->getOperand(0)).object == &object && dominators.dominates(&at, later);
        };
        return {.kind = use.kind,
                .is_volatile = at.isVolatile(),
                .is_copy = isa<MemIntrinsic>(at),
                .may_be_unset = use.kind == AccessKind::Store || isa<StoreInst>(at) ||
                                at.hasMetadata(may_be_unset_tag) ||
                                (update != nullptr && update->getOperation() == AtomicRMWInst::Xchg),
                .is_peek = use.kind == AccessKind::Load && any_of(second_looks_, is_second_look),
                .writes = use.kind != AccessKind::Load && !isa<LoadInst>(at),
                .releases = releases(at),
                .shared_rests = at.hasMetadata(shared_rests_tag),
                .place = place_of(at),
                .home = home_of(object),
                .name = home_of(object) == Home::Unknown ? "" : name_of(object)};
    }

    Value* add_site(IRBuilder<>& builder, CheckSite site) {
        sites_.push_back(std::move(site));
        return builder.getInt32(static_cast<std::uint32_t>(sites_.size() - 1));
    }

    static Value* stored_value(IRBuilder<>& builder, const MemoryUse& use, CheckSite& site) {
        Type* bits = builder.getInt64Ty();
        if (use.kind != AccessKind::Store) return builder.getInt64(0);
        if (const auto* copy = dyn_cast<MemTransferInst>(&use.at())) {
            site.value = CheckSite::Value::Address;
            return builder.CreatePtrToInt(copy->getRawSource(), bits);
        }
        auto* store = dyn_cast<StoreInst>(&use.at());
        Type* type = store != nullptr ? store->getValueOperand()->getType() : nullptr;
        const auto size =
            type != nullptr ? static_cast<unsigned>(cast<ConstantInt>(use.size)->getZExtValue()) : 0;
        if (size == 0 || size > 8 || type->isAggregateType() || type->isVectorTy()) return builder.getInt64(0);
        site.value = CheckSite::Value::Bits;
        Value* value = store->getValueOperand();
        if (!type->isIntegerTy()) value = builder.CreateBitOrPointerCast(value, builder.getIntNTy(8 * size));
        return builder.CreateZExt(value, bits);
    }

    void watch(const MemoryUse& use, CheckSite site) {
        IRBuilder<> builder(&use.at());
        Type* pointer = builder.getPtrTy();
        const Path path(use.address->get());
        Value* address = builder.CreatePointerBitCastOrAddrSpaceCast(use.address->get(), pointer);
        Value* size = builder.CreateZExt(use.size, builder.getInt64Ty());
        std::vector<Bound> bounds;
        add_subscripts(builder, path, bounds);
        add_whole(builder, path, size, bounds);
        erase_if(bounds, [&](const Bound& bound) { return bound.holds == builder.getTrue(); });

        const auto* variable = dyn_cast<GlobalVariable>(path.object);
        const bool is_common = site.home != Home::Private && (variable == nullptr || !variable->isConstant());
        const auto announce = [&]() -> Value* {
            if (!is_common) return address;
            Value* value = stored_value(builder, use, site);
            if (const std::size_t bytes = plain_bytes(use)) {
                return call_by_name(builder, plain_access_name(site.writes, bytes), pointer,
                                    {add_site(builder, site), address, value});
            }
            return call_by_name(builder, check_access_name, pointer,
                                {add_site(builder, site), address, size, value});
        };
        Value* used = bounds.empty() ? announce() : guard(builder, bounds, site, address, announce);
        use.address->set(builder.CreatePointerBitCastOrAddrSpaceCast(used, use.address->get()->getType()));
    }

    // Gives the result of `announce` if all bounds hold, and otherwise reports the first that does not.
    Value* guard(IRBuilder<>& builder, const std::vector<Bound>& bounds, CheckSite site, Value* address,
                 function_ref<Value*()> announce) {
        Instruction* access = &*builder.GetInsertPoint();
        Value* all_hold = builder.getTrue();
        for (const Bound& bound : bounds) all_hold = builder.CreateAnd(bound.holds, all_hold);
        Instruction *good = nullptr, *bad = nullptr;
        SplitBlockAndInsertIfThenElse(all_hold, access, &good, &bad);
        builder.SetInsertPoint(good);
        Value* right = announce();

        builder.SetInsertPoint(bad);
        std::array<Value*, 3> first{};
        for (const Bound& bound : reverse(bounds)) {
            site.extent = bound.extent;
            const std::array own{add_site(builder, site), bound.index,
                                 static_cast<Value*>(builder.getInt64(bound.length))};
            for (std::size_t i = 0; i < own.size(); ++i)
                first[i] = first[i] == nullptr ? own[i] : builder.CreateSelect(bound.holds, first[i], own[i]);
        }
        Value* harmless =
            call_by_name(builder, bad_index_name, builder.getPtrTy(), {first[0], address, first[1], first[2]});

        builder.SetInsertPoint(access);
        PHINode* chosen = builder.CreatePHI(builder.getPtrTy(), 2);
        chosen->addIncoming(right, good->getParent());
        chosen->addIncoming(harmless, bad->getParent());
        return chosen;
    }

    Function& function_;
    std::vector<CheckSite>& sites_;
    std::vector<const Instruction*> second_looks_;
};

}  // namespace

void watch_accesses(Function& function, std::vector<CheckSite>& sites) {
    AccessWatcher(function, sites).run();
    // This drops the tests that can never fail, and moves no barrier.
    run_passes(function, "sroa,sccp,instsimplify,adce");
    removeUnreachableBlocks(function);
}

}  // namespace hiplab::engine
