// HIP's calls for the device itself.
#include <sys/utsname.h>

#include <cstdio>

#include "base/os/host.hpp"
#include "engine/runtime/allocations.hpp"
#include "engine/runtime/api/streams.hpp"
#include "engine/runtime/module.hpp"

using namespace hiplab::engine;

namespace {

constexpr int version = 60000000;

hipError_t give(int* place, int value) {
    if (place != nullptr) *place = value;
    return place != nullptr ? hipSuccess : hipErrorInvalidValue;
}

// What a CPU has no figure for is an AMD GPU's, since programs divide by these. The clocks count nanoseconds.
hipDeviceProp_t describe_device() {
    constexpr int threads = max_block_threads, kilohertz = 1'000'000;
    hipDeviceProp_t properties{.totalGlobalMem = device_memory(),
                               .sharedMemPerBlock = max_shared_bytes,
                               .totalConstMem = INT32_MAX,
                               .maxSharedMemoryPerMultiProcessor = max_shared_bytes,
                               .sharedMemPerMultiprocessor = max_shared_bytes,
                               .memPitch = INT32_MAX,
                               .textureAlignment = 256,
                               .warpSize = static_cast<int>(settings().wavefront),
                               .regsPerBlock = 65536,
                               .regsPerMultiprocessor = 65536,
                               .maxThreadsPerBlock = threads,
                               .maxThreadsDim = {threads, threads, threads},
                               .maxGridSize = {max_grid.x, max_grid.y, max_grid.z},
                               .multiProcessorCount = static_cast<int>(hiplab::host_cores()),
                               .maxThreadsPerMultiProcessor = unit_threads,
                               .clockRate = kilohertz,
                               .clockInstructionRate = kilohertz,
                               .memoryClockRate = kilohertz,
                               .memoryBusWidth = 64,
                               .major = settings().wavefront == 64 ? 9 : 11,
                               .integrated = 1,
                               .concurrentKernels = 1,
                               .canMapHostMemory = 1,
                               .managedMemory = 1,
                               .concurrentManagedAccess = 1,
                               .unifiedAddressing = 1,
                               .asyncEngineCount = 1,
                               .deviceOverlap = 1,
                               .cooperativeLaunch = 1,
                               .sharedMemPerBlockOptin = max_shared_bytes,
                               .texturePitchAlignment = 256,
                               .maxBlocksPerMultiProcessor = unit_blocks,
                               .memoryPoolsSupported = 1,
                               .hostRegisterSupported = 1};
    hiplab::host_processor_name().copy(properties.name, sizeof properties.name - 1);
    utsname system{};
    uname(&system);
    std::string_view(system.machine).copy(properties.gcnArchName, sizeof properties.gcnArchName - 1);
    return properties;
}

hipError_t give_text(char* place, int size, const char* text, int device) {
    if (device != 0) return hipErrorInvalidDevice;
    if (place == nullptr || size <= 0) return hipErrorInvalidValue;
    std::snprintf(place, static_cast<std::size_t>(size), "%s", text);
    return hipSuccess;
}

}  // namespace

hipError_t hipInit(unsigned /*flags*/) { return hipSuccess; }

hipError_t hipGetDeviceCount(int* count) {
    return hip_call([&] { return give(count, 1); });
}

hipError_t hipGetDevice(int* device) {
    return hip_call([&] { return give(device, 0); });
}

hipError_t hipSetDevice(int device) {
    return hip_call([&] { return device == 0 ? hipSuccess : hipErrorInvalidDevice; });
}

hipError_t hipRuntimeGetVersion(int* number) {
    return hip_call([&] { return give(number, version); });
}

hipError_t hipDriverGetVersion(int* number) { return hipRuntimeGetVersion(number); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
    return hip_call([&] {
        if (properties == nullptr) return hipErrorInvalidValue;
        if (device != 0) return hipErrorInvalidDevice;
        *properties = describe_device();
        return hipSuccess;
    });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
    return hip_call([&] {
        if (device != 0) return hipErrorInvalidDevice;
        const hipDeviceProp_t properties = describe_device();
#define HIPLAB_ANSWER(name, property) \
    case hipDeviceAttribute##name: return give(value, static_cast<int>(properties.property));
        switch (attribute) { __HIPLAB_ATTRIBUTES(HIPLAB_ANSWER) }
        return hipErrorInvalidValue;
    });
}

hipError_t hipDeviceSynchronize() {
    return hip_call([] {
        const HostWait wait;
        finish_all();
        return device_status();
    });
}

hipError_t hipDeviceReset() {
    return hip_call([] {
        finish_all();
        for (const std::span<const std::byte> memory : list_allocations()) {
            if (locate(memory.data()).kind != MemoryKind::Variable) release(memory.data(), caller().place());
        }
        return hipSuccess;
    });
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
    return hip_call([&] { return ordinal == 0 ? give(device, 0) : hipErrorInvalidDevice; });
}

hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device) {
    return hip_call([&] { return give_text(name, size, describe_device().name, device); });
}

hipError_t hipDeviceGetPCIBusId(char* text, int size, int device) {
    return hip_call([&] { return give_text(text, size, "0000:00:00.0", device); });
}

hipError_t hipDeviceTotalMem(std::size_t* bytes, hipDevice_t device) {
    return hip_call([&] { return device == 0 ? hipMemGetInfo(nullptr, bytes) : hipErrorInvalidDevice; });
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device) {
    const hipError_t error = hipDeviceGetAttribute(major, hipDeviceAttributeComputeCapabilityMajor, device);
    return error != hipSuccess ? error
                               : hipDeviceGetAttribute(minor, hipDeviceAttributeComputeCapabilityMinor, device);
}

hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* /*wanted*/) { return hipGetDevice(device); }

// There is one device, and it is not its own peer.
hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
    return hip_call([&] { return device == 0 && peer == 0 ? give(can, 0) : hipErrorInvalidDevice; });
}

hipError_t hipDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
    return hip_call([] { return hipErrorInvalidDevice; });
}

hipError_t hipDeviceDisablePeerAccess(int /*peer*/) {
    return hip_call([] { return hipErrorPeerAccessNotEnabled; });
}
