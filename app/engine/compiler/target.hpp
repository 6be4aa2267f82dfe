// This CPU as LLVM sees it: its layout, its optimiser and its code generator.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

#include <memory>
#include <string>

namespace hiplab::engine {

std::unique_ptr<llvm::Module> read_bitcode(std::string_view bitcode, llvm::LLVMContext& context);
void set_host_target(llvm::Module& module);
// A pipeline is written as for `opt -passes=`.
void run_passes(llvm::Module& module, const char* pipeline);
void run_passes(llvm::Function& function, const char* pipeline);
std::unique_ptr<llvm::MemoryBuffer> emit_object(llvm::Module& module);

}  // namespace hiplab::engine
