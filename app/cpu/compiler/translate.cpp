#include <llvm/Bitcode/BitcodeWriter.h>

#include "base/files.hpp"
#include "base/process.hpp"
#include "cpu/compiler/compiler.hpp"
#include "cpu/compiler/passes.hpp"
#include "cpu/compiler/target.hpp"

namespace hiplab::cpu {
namespace {

std::string name_variable(std::size_t index) { return "__hiplab_name_" + std::to_string(index); }

CommandResult make_bitcode(std::string source, std::vector<std::string> options,
                           const std::vector<std::string>& names, std::uint32_t wavefront) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        source += "\n__device__ void* " + name_variable(i) + " = (void*)(" + names[i] + ");";
    }
    options.insert(options.end(), {"-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c"});
    // An endless loop or a write through null must happen as written, for the learner to be told of it.
    options.insert(options.end(),
                   {"-fno-finite-loops", "-fno-delete-null-pointer-checks", "-fno-strict-aliasing"});
    // Such a function has no defined result, and the optimiser would quietly drop whatever depends on it.
    options.emplace_back("-Werror=return-type");
    // The architecture only sets the wavefront's width and the macros: no AMD code is made.
    return run_clang(source, wavefront == 64 ? "gfx942" : "gfx1100", options);
}

}  // namespace

std::string clang_path() { return HIPLAB_CLANG; }

CommandResult run_clang(const std::string& source, const std::string& architecture,
                        const std::vector<std::string>& options) {
    std::vector<std::string> command{clang_path(), "-x", "hip", "--cuda-device-only",
                                     "--offload-arch=" + architecture};
    command.insert(command.end(),
                   {"-nogpuinc", "-nogpulib", "--rocm-path=/nonexistent", "-fno-builtin-printf"});
    command.insert(command.end(), {"-isystem", data_folder() / "engine", "-include", "hip/hip_runtime.h"});
    command.insert(command.end(), {"-gline-tables-only", "-fno-color-diagnostics", "-ferror-limit=10"});
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {"--no-gpu-bundle-output", "-o", "-", "-"});
    return run_command(command, source);
}

Translation translate(const std::string& source, const std::vector<std::string>& options,
                      const std::vector<std::string>& names, std::uint32_t wavefront) {
    const CommandResult clang = make_bitcode(source, options, names, wavefront);
    Translation translation{.log = clang.errors};
    if (!clang.ending.succeeded()) return translation;

    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module = read_bitcode(clang.output, context);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const llvm::GlobalVariable* variable = module->getNamedGlobal(name_variable(i));
        translation.lowered_names.emplace_back(
            variable == nullptr ? "" : variable->getInitializer()->stripPointerCasts()->getName());
    }
    retarget(*module);
    module->addModuleFlag(llvm::Module::Error, wavefront_flag, wavefront);
    if (const std::string refusals = find_unsupported(*module); !refusals.empty()) {
        translation.log += refusals;
        return translation;
    }
    llvm::raw_string_ostream stream(translation.bitcode);
    llvm::WriteBitcodeToFile(*module, stream);
    return translation;
}

}  // namespace hiplab::cpu
