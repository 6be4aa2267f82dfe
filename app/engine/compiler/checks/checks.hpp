// Makes a kernel announce to the checker what it is about to do. See check_abi.hpp.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "engine/abi.hpp"

namespace hiplab::engine {

// Takes from clang's full debug information what findings need, and leaves only the line tables. It comes
// before inlining.
void keep_names(llvm::Module& module);
// For a kernel that has been through `keep_names`. `offsets` are those of its arguments.
std::vector<PointerParameter> find_pointer_parameters(const llvm::Function& kernel,
                                                      const std::vector<std::size_t>& offsets);
// Of a local or a global variable, as the source has it.
std::string name_of(const llvm::Value& variable);
// The innermost line that is not a library's.
Place place_of(const llvm::Instruction& instruction);

// A call with a local variable's address stands where the variable is declared. Only the checker wants it.
constexpr const char* declaration_marker = "__hiplab_declare";
constexpr const char* name_tag = "hiplab.name";
constexpr const char* may_be_unset_tag = "hiplab.may-be-unset";
constexpr const char* shared_rests_tag = "hiplab.shared-rests";

// Turns variables into values where it can, and adds a test to each read of a local that may not have been set.
void watch_locals(llvm::Function& function, std::vector<CheckSite>& sites);
// Also tags each load for which CheckSite::shared_rests holds.
Writes find_writes(llvm::Function& step);
// Then tests each index whose bound is known, and announces every access that may reach other threads' memory.
void watch_accesses(llvm::Function& function, std::vector<CheckSite>& sites);

// One of an instruction's uses of memory. A copy has two.
struct MemoryUse {
    llvm::Use* address;
    protocol::AccessKind kind;
    llvm::Value* size;
    llvm::Align alignment;

    llvm::Instruction& at() const { return *llvm::cast<llvm::Instruction>(address->getUser()); }
};
llvm::SmallVector<MemoryUse, 2> memory_uses(llvm::Instruction& instruction);

// How an address is reached from the object that it lies in.
struct Path {
    explicit Path(llvm::Value* address);
    llvm::Value* offset(llvm::IRBuilderBase& builder) const;

    llvm::Value* object;
    llvm::SmallVector<llvm::GEPOperator*> steps;  // The last first.
};

// Of an array, or the type itself.
llvm::Type* element_of(llvm::Type* type);

}  // namespace hiplab::engine
