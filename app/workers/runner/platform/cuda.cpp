// The lines that are NVIDIA's alone.
#include <cublas_v2.h>

#include <memory>

#include "base/errors.hpp"
#include "base/os/shared_library.hpp"
#include "workers/runner/host/builtin_headers.hpp"
#include "workers/runner/platform/platform.hpp"

namespace {

// The driver's error numbers are the runtime's too.
template <class Function, class... Arguments>
hipError_t call_driver(const char* name, Arguments... arguments) {
    static const hiplab::SharedLibrary driver({"libcuda.so.1"});
    static Function* const function = driver.function<Function>(name);
    return static_cast<hipError_t>(function(arguments...));
}

constexpr const char* hip_builtins =
#include <hip_builtins.inc>
    ;

void check_cublas(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS)
        throw hiplab::MachineError("cuBLAS failed with status " + std::to_string(status));
}

}  // namespace

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
    return call_driver<decltype(cuModuleLoadData)>("cuModuleLoadData", module, image);
}

hipError_t hipModuleUnload(hipModule_t module) {
    return call_driver<decltype(cuModuleUnload)>("cuModuleUnload", module);
}

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
    return call_driver<decltype(cuModuleGetFunction)>("cuModuleGetFunction", function, module, name);
}

hipError_t hipModuleGetGlobal(void** address, std::size_t* bytes, hipModule_t module, const char* name) {
    return call_driver<decltype(cuModuleGetGlobal)>(
        "cuModuleGetGlobal_v2", reinterpret_cast<CUdeviceptr*>(address), bytes, module, name);
}

hipError_t hipFuncGetAttribute(int* value, CUfunction_attribute attribute, hipFunction_t function) {
    return call_driver<decltype(cuFuncGetAttribute)>("cuFuncGetAttribute", value, attribute, function);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                                 CUstream stream, void** parameters, void** extra) {
    return call_driver<decltype(cuLaunchKernel)>("cuLaunchKernel", function, grid_x, grid_y, grid_z, block_x,
                                                 block_y, block_z, shared_bytes, stream, parameters, extra);
}

namespace hiplab::runner::platform {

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

Library load_library() {
    const auto library = std::make_shared<SharedLibrary>(
        std::vector<std::string>{"libcublas.so." + std::to_string(CUBLAS_VER_MAJOR)});
    cublasHandle_t created = nullptr;
    check_cublas(library->function<decltype(cublasCreate_v2)>("cublasCreate_v2")(&created));
    const std::shared_ptr<cublasContext> handle(
        created, [library, destroy = library->function<decltype(cublasDestroy_v2)>("cublasDestroy_v2")](
                     cublasHandle_t old) { destroy(old); });
    static constexpr float one = 1, zero = 0;
    // cuBLAS is column-major, and the transpose of a × b is the product of the transposes in reverse. A new
    // handle computes in full single precision, not TF32, as the lesson's kernels do.
    return {
        [handle, sgemm = library->function<decltype(cublasSgemm_v2)>("cublasSgemm_v2")](
            const float* a, const float* b, float* c, int n) {
            check_cublas(sgemm(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n));
        },
        [handle, sgeam = library->function<decltype(cublasSgeam)>("cublasSgeam")](const float* in, float* out,
                                                                                  int width, int height) {
            check_cublas(sgeam(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one, in, width, &zero,
                               out, height, out, height));
        },
        [handle, saxpy = library->function<decltype(cublasSaxpy_v2)>("cublasSaxpy_v2")](float a, const float* x,
                                                                                        float* y, int n) {
            check_cublas(saxpy(handle.get(), n, &a, x, 1, y, 1));
        }};
}

}  // namespace hiplab::runner::platform
