// The lines that are AMD's alone. They are written for ROCm 5.2 to 7.
#include <dlfcn.h>
#include <hip/hip_version.h>

#include <filesystem>
#include <memory>

#include "base/errors.hpp"
#include "base/os/shared_library.hpp"
#include "workers/runner/host/builtin_headers.hpp"
#include "workers/runner/platform/platform.hpp"

namespace hiplab::runner::platform {
namespace {

// Debian 12 packages no rocBLAS, not even its headers, so these declarations stand in for them.
using RocblasHandle = struct RocblasState*;
using CreateHandle = int(RocblasHandle*);
using DestroyHandle = int(RocblasHandle);
using Sgemm = int(RocblasHandle, int transpose_a, int transpose_b, int m, int n, int k, const float* alpha,
                  const float* a, int a_stride, const float* b, int b_stride, const float* beta, float* c,
                  int c_stride);
using Sgeam = int(RocblasHandle, int transpose_a, int transpose_b, int m, int n, const float* alpha,
                  const float* a, int a_stride, const float* beta, const float* b, int b_stride, float* c,
                  int c_stride);
using Saxpy = int(RocblasHandle, int n, const float* alpha, const float* x, int x_step, float* y, int y_step);
constexpr int no_transpose = 111, transposed = 112;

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

void check_rocblas(int status) {
    if (status != 0) throw MachineError("rocBLAS failed with status " + std::to_string(status));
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

Library load_library() {
    const auto library = std::make_shared<SharedLibrary>(rocblas_names());
    RocblasHandle created = nullptr;
    check_rocblas(library->function<CreateHandle>("rocblas_create_handle")(&created));
    const std::shared_ptr<RocblasState> handle(
        created, [library, destroy = library->function<DestroyHandle>("rocblas_destroy_handle")](
                     RocblasHandle old) { destroy(old); });
    static constexpr float one = 1, zero = 0;
    // rocBLAS is column-major, and the transpose of a × b is the product of the transposes in reverse.
    return {
        [handle, sgemm = library->function<Sgemm>("rocblas_sgemm")](const float* a, const float* b, float* c,
                                                                    int n) {
            check_rocblas(
                sgemm(handle.get(), no_transpose, no_transpose, n, n, n, &one, b, n, a, n, &zero, c, n));
        },
        [handle, sgeam = library->function<Sgeam>("rocblas_sgeam")](const float* in, float* out, int width,
                                                                    int height) {
            check_rocblas(sgeam(handle.get(), transposed, no_transpose, height, width, &one, in, width, &zero,
                                out, height, out, height));
        },
        [handle, saxpy = library->function<Saxpy>("rocblas_saxpy")](float a, const float* x, float* y, int n) {
            check_rocblas(saxpy(handle.get(), n, &a, x, 1, y, 1));
        }};
}

}  // namespace hiplab::runner::platform
