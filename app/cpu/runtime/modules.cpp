// HIP's calls for compiling, loading and launching kernels.
#include <algorithm>
#include <cstring>

#include "cpu/runtime/device.hpp"

using namespace hiplab::cpu;

struct ihiprtcProgram {
    std::string source;
    std::vector<std::string> names;
    Translation translation;
};

struct ihipModuleSymbol_t {
    const Program* program;
    const Kernel* kernel;
};

struct ihipModule_t {
    explicit ihipModule_t(std::string_view bitcode) : program(bitcode, settings().mode) {
        for (const Kernel& kernel : program.kernels()) functions.push_back({&program, &kernel});
    }

    Program program;
    std::vector<ihipModuleSymbol_t> functions;
};

namespace {

// HIP passes a code image with no size, so ours starts with the length of its bitcode.
using ImageLength = std::uint64_t;

bool is_legal(const GridLaunch& launch) {
    const auto fits = [](std::uint32_t blocks, std::uint32_t limit, std::uint32_t threads) {
        return blocks >= 1 && blocks <= limit && threads >= 1 && threads <= max_block_threads &&
               std::uint64_t{blocks} * threads <= UINT32_MAX;
    };
    return fits(launch.grid.x, max_grid.x, launch.block.x) && fits(launch.grid.y, max_grid.y, launch.block.y) &&
           fits(launch.grid.z, max_grid.z, launch.block.z) &&
           launch.block.x * launch.block.y * launch.block.z <=
               std::min(launch.kernel->max_threads, max_block_threads);
}

}  // namespace

const char* hiprtcGetErrorString(hiprtcResult result) {
    switch (result) {
        case HIPRTC_SUCCESS: return "HIPRTC_SUCCESS";
        case HIPRTC_ERROR_INVALID_INPUT: return "HIPRTC_ERROR_INVALID_INPUT";
        case HIPRTC_ERROR_COMPILATION: return "HIPRTC_ERROR_COMPILATION";
        case HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID: return "HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID";
    }
    return "unknown error";
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* /*name*/,
                                 int header_count, const char** /*headers*/, const char** /*header_names*/) {
    if (header_count != 0) return HIPRTC_ERROR_INVALID_INPUT;
    *program = new ihiprtcProgram{.source = source};
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program) {
    delete *program;
    *program = nullptr;
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression) {
    program->names.emplace_back(expression);
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int option_count, const char** options) {
    // One source is often loaded in several modes in a row, and clang is most of the time.
    using Question = std::tuple<std::string, std::vector<std::string>, std::vector<std::string>, std::uint32_t>;
    static Question last_question;
    static Translation last_answer;
    if (Question question{
            program->source, {options, options + option_count}, program->names, settings().wavefront};
        question != last_question) {
        last_answer = std::apply(translate, question);
        last_question = std::move(question);
    }
    program->translation = last_answer;
    return program->translation.bitcode.empty() ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** name) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(program->names, expression) - program->names.begin());
    if (index >= program->translation.lowered_names.size()) return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *name = program->translation.lowered_names[index].c_str();
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, std::size_t* size) {
    *size = program->translation.log.size();
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log) {
    std::ranges::copy(program->translation.log, log);
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, std::size_t* size) {
    *size = sizeof(ImageLength) + program->translation.bitcode.size();
    return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code) {
    const ImageLength length = program->translation.bitcode.size();
    std::memcpy(code, &length, sizeof length);
    std::ranges::copy(program->translation.bitcode, code + sizeof length);
    return HIPRTC_SUCCESS;
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
    ImageLength length = 0;
    std::memcpy(&length, image, sizeof length);
    *module = new ihipModule_t({static_cast<const char*>(image) + sizeof length, length});
    return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t module) {
    delete module;
    return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
    for (ihipModuleSymbol_t& candidate : module->functions) {
        if (candidate.kernel->name != name) continue;
        *function = &candidate;
        return hipSuccess;
    }
    return hipErrorNotFound;
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function) {
    const Kernel& kernel = *function->kernel;
    const std::size_t amount =
        attribute == HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES ? kernel.shared_bytes : kernel.max_threads;
    *value = static_cast<int>(std::min<std::size_t>(amount, INT32_MAX));
    return hipSuccess;
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 hipStream_t /*stream*/, void** /*parameters*/, void** extra) {
    if (device_status() != hipSuccess) return device_status();
    if (extra == nullptr || extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER ||
        extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE) {
        return hipErrorInvalidValue;
    }
    const GridLaunch launch{function->kernel,
                            {grid_x, grid_y, grid_z},
                            {block_x, block_y, block_z},
                            {static_cast<const std::byte*>(extra[1]), *static_cast<std::size_t*>(extra[3])},
                            shared_bytes};
    if (!is_legal(launch)) return hipErrorInvalidConfiguration;
    if (launch.kernel->shared_bytes + shared_bytes > max_shared_bytes) return hipErrorInvalidValue;
    if (launch.arguments.size() < launch.kernel->argument_bytes) return hipErrorInvalidValue;

    try {
        if (const std::optional<GridFault> fault =
                settings().watcher ? settings().watcher(launch) : run_grid(launch, settings().on_progress)) {
            const Trap& trap = fault->trap;
            record_fault({.where = *fault,
                          .line = trap.line != 0 ? trap.line : function->program->line_at(trap.instruction),
                          .condition = trap.condition != nullptr ? trap.condition : ""});
        }
    } catch (const std::bad_alloc&) {
        return hipErrorLaunchOutOfResources;
    }
    // As on a GPU, the launch itself succeeds and the next call reports a fault.
    return hipSuccess;
}
