// The lines that are AMD's alone. They are written for ROCm 5.2 to 7.
#include <dlfcn.h>
#include <hip/hip_version.h>

#include <filesystem>
#include <memory>

#include "base/os/shared_library.hpp"
#include "workers/runner/host/compiling.hpp"
#include "workers/runner/platform/platform.hpp"

namespace hiplab::runner::platform {
namespace {

// The rocBLAS beside the HIP runtime comes first: one from another ROCm would bring a second runtime with it.
std::vector<std::string> rocblas_names() {
    Dl_info runtime{};
    dladdr(dlsym(RTLD_NEXT, "hipGetDeviceCount"), &runtime);
    const std::filesystem::path beside = runtime.dli_fname != nullptr ? runtime.dli_fname : "";
    std::vector<std::string> names;
    for (const std::filesystem::path& folder : {beside.parent_path(), std::filesystem::path()}) {
        for (const char* suffix : {"", ".5", ".4", ".3", ".0"})
            names.push_back((folder / "librocblas.so") += suffix);
    }
    return names;
}

}  // namespace

std::string sdk() {
    return "HIP " + std::to_string(HIP_VERSION_MAJOR) + "." + std::to_string(HIP_VERSION_MINOR);
}

std::string explain_absence(hipError_t error) {
    if (error == hipSuccess || error == hipErrorNoDevice) return "ROCm finds no AMD GPU";
    return std::string("ROCm cannot start: ") + hipGetErrorString(error);
}

// It may carry features, as in gfx90a:sramecc+:xnack-, and code must be compiled with the same ones to load.
std::string architecture(const hipDeviceProp_t& properties) { return properties.gcnArchName; }

// Before ROCm 6 there is no figure for a whole unit's registers, nor any for its blocks.
void describe_unit(const hipDeviceProp_t& properties, protocol::DeviceInfo& info) {
    info.unit_registers = static_cast<std::uint32_t>(properties.regsPerBlock);
    info.unit_shared_bytes = static_cast<std::uint32_t>(properties.sharedMemPerBlock);
}

std::uint64_t axis_thread_limit() { return UINT32_MAX; }

std::vector<std::string> compile_options(const std::string& architecture) {
    return {"--gpu-architecture=" + architecture, "-O3"};
}

std::string prepare_source(std::string& source) { return inline_builtin_headers(source); }

protocol::Blas load_library() {
    protocol::Blas blas{protocol::Blas::Maker::Amd, std::make_shared<SharedLibrary>(rocblas_names())};
    blas.open("rocblas_create_handle", "rocblas_destroy_handle");
    return blas;
}

}  // namespace hiplab::runner::platform
