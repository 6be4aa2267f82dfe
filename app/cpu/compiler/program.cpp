#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/ExecutionEngine/RuntimeDyld.h>
#include <llvm/ExecutionEngine/SectionMemoryManager.h>
#include <llvm/IR/Verifier.h>

#include "base/errors.hpp"
#include "cpu/compiler/compiler.hpp"
#include "cpu/compiler/passes.hpp"
#include "cpu/compiler/target.hpp"
#include "cpu/runtime/device_library.hpp"

namespace hiplab::cpu {

// An object file, loaded and linked to the device library and nothing else.
class MachineCode : llvm::SectionMemoryManager {
public:
    explicit MachineCode(std::unique_ptr<llvm::MemoryBuffer> bytes)
        : bytes_(std::move(bytes)),
          object_(llvm::cantFail(llvm::object::ObjectFile::createObjectFile(*bytes_))),
          linker_(*this, *this),
          loaded_(linker_.loadObject(*object_)) {
        if (!linker_.hasError()) linker_.finalizeWithMemoryManagerLocking();
        if (linker_.hasError()) throw MachineError("cannot load the kernel: " + linker_.getErrorString().str());
    }

    template <class Function>
    Function* function(const std::string& name) const {
        return reinterpret_cast<Function*>(linker_.getSymbolLocalAddress(name));
    }

    std::uint32_t line_at(std::uintptr_t instruction) const {
        const auto relocated = loaded_->getObjectForDebug(*object_);
        const auto debug = llvm::DWARFContext::create(*relocated.getBinary());
        for (const llvm::object::SectionRef& section : relocated.getBinary()->sections()) {
            if (!section.isText() || instruction - section.getAddress() >= section.getSize()) continue;
            const llvm::DIInliningInfo frames =
                debug->getInliningInfoForAddress({instruction, section.getIndex()});
            // The outermost frame is a wrapper in the learner's file. Frames in other files are library code.
            for (std::uint32_t i = 0, count = frames.getNumberOfFrames(); i < count; ++i) {
                if (frames.getFrame(i).FileName == frames.getFrame(count - 1).FileName)
                    return frames.getFrame(i).Line;
            }
        }
        return 0;
    }

private:
    std::uint64_t getSymbolAddress(const std::string& name) override {
        return reinterpret_cast<std::uint64_t>(find_device_function(name));
    }
    // Kernels throw nothing, and the unwinder must not be left with tables that are gone.
    void registerEHFrames(std::uint8_t*, std::uint64_t, std::size_t) override {}

    std::unique_ptr<llvm::MemoryBuffer> bytes_;
    std::unique_ptr<llvm::object::ObjectFile> object_;
    llvm::RuntimeDyld linker_;
    std::unique_ptr<llvm::RuntimeDyld::LoadedObjectInfo> loaded_;
};

namespace {

// Each region repeats the code that its point can reach, so very many barriers would be slow to compile.
constexpr std::size_t max_regions = 32;

std::string region_name(const Kernel& kernel, Point point) {
    return "region." + std::to_string(point) + "." + kernel.name;
}

void add_regions(llvm::Function& step, Kernel& kernel) {
    const bool only_barriers = llvm::all_of(kernel.waits, [](Wait wait) { return wait == Wait::Barrier; });
    if (!only_barriers || kernel.waits.size() > max_regions) return;
    const bool kernel_waits = kernel.waits.size() > 1;
    kernel.regions.resize(kernel.waits.size());
    for (Point point = 0; point < kernel.regions.size(); ++point) {
        make_region(step, point, kernel_waits, region_name(kernel, point));
    }
    if (!kernel_waits) step.eraseFromParent();
}

}  // namespace

Program::Program(std::string_view bitcode, Mode mode) {
    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module = read_bitcode(bitcode, context);
    const auto* wavefront = llvm::mdconst::extract<llvm::ConstantInt>(module->getModuleFlag(wavefront_flag));

    std::vector<llvm::Function*> steps;
    for (llvm::Function& function : llvm::make_early_inc_range(*module)) {
        if (!function.hasFnAttribute(kernel_attribute)) continue;
        steps.push_back(make_step_function(function, kernels_.emplace_back()));
        kernels_.back().wavefront = static_cast<std::uint32_t>(wavefront->getZExtValue());
    }
    const bool needs_scheduler = bind_block_variables(*module, steps, kernels_);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        split_at_waits(*steps[i], kernels_[i], mode);
        if (mode == Mode::Fast && !needs_scheduler) add_regions(*steps[i], kernels_[i]);
    }
    std::string flaws;
    if (llvm::raw_string_ostream stream(flaws); llvm::verifyModule(*module, &stream)) {
        throw std::logic_error("the CPU engine made faulty code from this kernel: " + flaws);
    }
    // A counted kernel spends its time on its probes, and is wanted soon.
    run_passes(*module, mode >= Mode::CountWritten
                            ? "function(early-cse,instcombine<no-verify-fixpoint>,sink,simplifycfg)"
                            : "default<O2>");

    code_ = std::make_unique<MachineCode>(emit_object(*module));
    for (Kernel& kernel : kernels_) {
        kernel.step = code_->function<StepFunction>("step." + kernel.name);
        for (Point point = 0; point < kernel.regions.size(); ++point) {
            kernel.regions[point] = code_->function<RegionFunction>(region_name(kernel, point));
        }
    }
}

Program::~Program() = default;

std::uint32_t Program::line_at(std::uintptr_t instruction) const { return code_->line_at(instruction); }

}  // namespace hiplab::cpu
