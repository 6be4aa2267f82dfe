// The lines that are NVIDIA's alone.
#include <cublas_v2.h>

#include <memory>

#include "base/os/shared_library.hpp"
#include "workers/runner/host/compiling.hpp"
#include "workers/runner/platform/platform.hpp"

namespace hiplab::runner::platform {

constexpr const char* hip_builtins =
#include <hip_builtins.inc>
    ;

std::string sdk() {
    return "CUDA " + std::to_string(CUDART_VERSION / 1000) + "." + std::to_string(CUDART_VERSION % 1000 / 10);
}

std::string explain_absence(hipError_t error) {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0) return "no NVIDIA driver is installed";
    if (error == hipSuccess || error == hipErrorNoDevice) return "CUDA finds no NVIDIA GPU";
    return std::string("CUDA cannot start: ") + hipGetErrorString(error);
}

std::string architecture(const hipDeviceProp_t& properties) {
    return "sm_" + std::to_string(properties.major) + std::to_string(properties.minor);
}

void describe_unit(const hipDeviceProp_t& properties, protocol::DeviceInfo& info) {
    info.unit_blocks = static_cast<std::uint32_t>(properties.maxBlocksPerMultiProcessor);
    info.unit_registers = static_cast<std::uint32_t>(properties.regsPerMultiprocessor);
    info.unit_shared_bytes = static_cast<std::uint32_t>(properties.sharedMemPerMultiprocessor);
}

std::uint64_t axis_thread_limit() { return UINT64_MAX; }

std::vector<std::string> compile_options(const std::string& architecture) {
    return {"--gpu-architecture=" + architecture, "-lineinfo"};
}

std::string prepare_source(std::string& source) { return hip_builtins + inline_builtin_headers(source); }

protocol::Blas load_library() {
    protocol::Blas blas{.maker = protocol::Blas::Maker::Nvidia,
                        .library = std::make_shared<SharedLibrary>(
                            std::vector<std::string>{"libcublas.so." + std::to_string(CUBLAS_VER_MAJOR)}),
                        .as_is = CUBLAS_OP_N,
                        .transposed = CUBLAS_OP_T};
    blas.open("cublasCreate_v2", "cublasDestroy_v2");
    return blas;
}

}  // namespace hiplab::runner::platform
