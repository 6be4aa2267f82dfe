// HIP's calls for the device itself, its errors and its events.
#include "cpu/runtime/device.hpp"

#include <sys/utsname.h>

#include <chrono>

#include "base/host.hpp"

namespace hiplab::cpu {
namespace {

std::optional<Fault> first_fault;

}  // namespace

Settings& settings() {
    static Settings current;
    return current;
}

const std::optional<Fault>& last_fault() { return first_fault; }

void record_fault(Fault fault) { first_fault = std::move(fault); }

hipError_t device_status() {
    if (!first_fault) return hipSuccess;
    switch (first_fault->where.trap.cause) {
        case Trap::Cause::Assertion: return hipErrorAssert;
        case Trap::Cause::Stopped: return hipErrorLaunchFailure;
        default: return hipErrorIllegalAddress;
    }
}

}  // namespace hiplab::cpu

using namespace hiplab::cpu;

struct ihipEvent_t {
    std::chrono::steady_clock::time_point time;
};

const char* hipGetErrorString(hipError_t error) {
    switch (error) {
        case hipSuccess: return "no error";
        case hipErrorInvalidValue: return "invalid argument";
        case hipErrorOutOfMemory: return "out of memory";
        case hipErrorInvalidConfiguration: return "invalid configuration argument";
        case hipErrorNoDevice: return "no ROCm-capable device is detected";
        case hipErrorInvalidDevice: return "invalid device ordinal";
        case hipErrorNotFound: return "named symbol not found";
        case hipErrorIllegalAddress: return "an illegal memory access was encountered";
        case hipErrorLaunchOutOfResources: return "too many resources requested for launch";
        case hipErrorAssert: return "device-side assert triggered";
        case hipErrorLaunchFailure: return "unspecified launch failure";
    }
    return "unknown error";
}

hipError_t hipGetDeviceCount(int* count) {
    *count = 1;
    return hipSuccess;
}

hipError_t hipSetDevice(int device) { return device == 0 ? hipSuccess : hipErrorInvalidDevice; }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    if (device != 0) return hipErrorInvalidDevice;
    constexpr int threads = max_block_threads;
    *properties = {.totalGlobalMem = hiplab::host_memory(),
                   .sharedMemPerBlock = max_shared_bytes,
                   .warpSize = static_cast<int>(settings().wavefront),
                   .maxThreadsPerBlock = threads,
                   .maxThreadsDim = {threads, threads, threads},
                   .maxGridSize = {max_grid.x, max_grid.y, max_grid.z},
                   .multiProcessorCount = static_cast<int>(hiplab::host_cores()),
                   .integrated = 1};
    hiplab::host_processor_name().copy(properties->name, sizeof properties->name - 1);
    utsname system{};
    uname(&system);
    std::string_view(system.machine).copy(properties->gcnArchName, sizeof properties->gcnArchName - 1);
    return hipSuccess;
}

hipError_t hipDeviceSynchronize() { return device_status(); }

hipError_t hipEventCreate(hipEvent_t* event) {
    *event = new ihipEvent_t;
    return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) {
    delete event;
    return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t /*stream*/) {
    event->time = std::chrono::steady_clock::now();
    return device_status();
}

hipError_t hipEventSynchronize(hipEvent_t /*event*/) { return device_status(); }

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
    *milliseconds = std::chrono::duration<float, std::milli>(stop->time - start->time).count();
    return hipSuccess;
}
