// HIP's host API, as the CPU engine implements it. Names and numbers are HIP's own.
//
// The engine's own code includes this too, so it is plain C++.
#pragma once

#include <stddef.h>

#ifdef __HIP__
#include <hip/hip_runtime.h>
// A finding's line comes from where its call returns to, so two calls must stay two.
#define __HIPLAB_API extern "C" __attribute__((nomerge))
#else
struct dim3 {
    unsigned x = 1, y = 1, z = 1;
};
#define __HIPLAB_API extern "C"
#endif

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size, bugprone-reserved-identifier)

// clang-format off
#define __HIPLAB_ERRORS(X)                                                                        \
    X(hipSuccess, 0, "no error")                                                                  \
    X(hipErrorInvalidValue, 1, "invalid argument")                                                \
    X(hipErrorOutOfMemory, 2, "out of memory")                                                    \
    X(hipErrorNotInitialized, 3, "initialization error")                                          \
    X(hipErrorInvalidConfiguration, 9, "invalid configuration argument")                          \
    X(hipErrorInvalidPitchValue, 12, "invalid pitch argument")                                    \
    X(hipErrorInvalidSymbol, 13, "invalid device symbol")                                         \
    X(hipErrorInvalidDevicePointer, 17, "invalid device pointer")                                 \
    X(hipErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                    \
    X(hipErrorInsufficientDriver, 35, "driver version is insufficient for runtime version")       \
    X(hipErrorInvalidDeviceFunction, 98, "invalid device function")                               \
    X(hipErrorNoDevice, 100, "no ROCm-capable device is detected")                                \
    X(hipErrorInvalidDevice, 101, "invalid device ordinal")                                       \
    X(hipErrorUnsupportedLimit, 215, "limit is not supported on this architecture")               \
    X(hipErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices") \
    X(hipErrorInvalidHandle, 400, "invalid resource handle")                                      \
    X(hipErrorNotFound, 500, "named symbol not found")                                            \
    X(hipErrorNotReady, 600, "device not ready")                                                  \
    X(hipErrorIllegalAddress, 700, "an illegal memory access was encountered")                    \
    X(hipErrorLaunchOutOfResources, 701, "too many resources requested for launch")               \
    X(hipErrorLaunchTimeOut, 702, "the launch timed out and was terminated")                      \
    X(hipErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                    \
    X(hipErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                      \
    X(hipErrorAssert, 710, "device-side assert triggered")                                        \
    X(hipErrorHostMemoryAlreadyRegistered, 712, "part or all of the requested memory range is already mapped") \
    X(hipErrorHostMemoryNotRegistered, 713, "pointer does not correspond to a registered memory region") \
    X(hipErrorLaunchFailure, 719, "unspecified launch failure")                                   \
    X(hipErrorNotSupported, 801, "operation not supported")                                       \
    X(hipErrorUnknown, 999, "unknown error")
// clang-format on

#define __HIPLAB_ENUMERATOR(name, number, text) name = number,
enum hipError_t {
    __HIPLAB_ERRORS(__HIPLAB_ENUMERATOR) hipErrorMemoryAllocation = hipErrorOutOfMemory,
    hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
    hipErrorInitializationError = hipErrorNotInitialized,
};

__HIPLAB_API const char* hipGetErrorName(hipError_t error);
__HIPLAB_API const char* hipGetErrorString(hipError_t error);
__HIPLAB_API hipError_t hipGetLastError();
__HIPLAB_API hipError_t hipPeekAtLastError();

// The device.

struct hipDeviceArch_t {
    unsigned hasGlobalInt32Atomics = 1, hasGlobalFloatAtomicExch = 1, hasSharedInt32Atomics = 1,
             hasSharedFloatAtomicExch = 1, hasFloatAtomicAdd = 1, hasGlobalInt64Atomics = 1,
             hasSharedInt64Atomics = 1;
    unsigned hasDoubles = 1, hasWarpVote = 1, hasWarpBallot = 1, hasWarpShuffle = 1, hasFunnelShift = 1,
             hasThreadFenceSystem = 1, hasSyncThreadsExt = 1, has3dGrid = 1;
    unsigned hasSurfaceFuncs = 0, hasDynamicParallelism = 0;
};

struct hipDeviceProp_t {
    char name[256];
    char gcnArchName[256];
    size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, maxSharedMemoryPerMultiProcessor,
        sharedMemPerMultiprocessor, memPitch, textureAlignment;
    int warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int multiProcessorCount, maxThreadsPerMultiProcessor;
    int l2CacheSize;
    int clockRate, clockInstructionRate, memoryClockRate, memoryBusWidth;
    int major, minor, gcnArch, computeMode;
    int integrated, concurrentKernels, canMapHostMemory, managedMemory, concurrentManagedAccess,
        unifiedAddressing, asyncEngineCount, deviceOverlap;
    int pageableMemoryAccess, cooperativeLaunch, kernelExecTimeoutEnabled, ECCEnabled, isMultiGpuBoard,
        isLargeBar;
    int pciBusID, pciDeviceID, pciDomainID;
    size_t sharedMemPerBlockOptin, texturePitchAlignment;
    int maxBlocksPerMultiProcessor, memoryPoolsSupported, streamPrioritiesSupported, hostRegisterSupported;
    int cooperativeMultiDeviceLaunch, asicRevision, tccDriver, directManagedMemAccessFromHost,
        pageableMemoryAccessUsesHostPageTables;
    int maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3];
    hipDeviceArch_t arch;
};

// Each attribute, and the property that answers it.
// clang-format off
#define __HIPLAB_ATTRIBUTES(X)                                                                                  \
    X(MaxThreadsPerBlock, maxThreadsPerBlock) X(MaxBlockDimX, maxThreadsDim[0]) X(MaxBlockDimY, maxThreadsDim[1]) \
    X(MaxBlockDimZ, maxThreadsDim[2]) X(MaxGridDimX, maxGridSize[0]) X(MaxGridDimY, maxGridSize[1])             \
    X(MaxGridDimZ, maxGridSize[2]) X(MaxSharedMemoryPerBlock, sharedMemPerBlock)                                \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) X(TotalConstantMemory, totalConstMem)       \
    X(WarpSize, warpSize) X(MaxRegistersPerBlock, regsPerBlock) X(ClockRate, clockRate)                         \
    X(WallClockRate, clockInstructionRate) X(MemoryClockRate, memoryClockRate)                                  \
    X(MemoryBusWidth, memoryBusWidth) X(MultiprocessorCount, multiProcessorCount)                               \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor) X(L2CacheSize, l2CacheSize)                     \
    X(ComputeCapabilityMajor, major) X(ComputeCapabilityMinor, minor) X(ComputeMode, computeMode)               \
    X(Integrated, integrated) X(ConcurrentKernels, concurrentKernels) X(CanMapHostMemory, canMapHostMemory)     \
    X(ManagedMemory, managedMemory) X(ConcurrentManagedAccess, concurrentManagedAccess)                         \
    X(UnifiedAddressing, unifiedAddressing) X(AsyncEngineCount, asyncEngineCount)                               \
    X(PageableMemoryAccess, pageableMemoryAccess) X(CooperativeLaunch, cooperativeLaunch)                       \
    X(PciBusId, pciBusID) X(PciDeviceId, pciDeviceID) X(PciDomainID, pciDomainID) X(MaxPitch, memPitch)         \
    X(TextureAlignment, textureAlignment) X(KernelExecTimeout, kernelExecTimeoutEnabled)                        \
    X(EccEnabled, ECCEnabled) X(IsMultiGpuBoard, isMultiGpuBoard) X(IsLargeBar, isLargeBar)                     \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor) X(MemoryPoolsSupported, memoryPoolsSupported)       \
    X(MaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor) X(SharedMemPerBlockOptin, sharedMemPerBlockOptin) \
    X(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch)
// clang-format on

#define __HIPLAB_ATTRIBUTE(name, property) hipDeviceAttribute##name,
enum hipDeviceAttribute_t { __HIPLAB_ATTRIBUTES(__HIPLAB_ATTRIBUTE) };

typedef int hipDevice_t;
enum hipComputeMode {
    hipComputeModeDefault,
    hipComputeModeExclusive,
    hipComputeModeProhibited,
    hipComputeModeExclusiveProcess
};

__HIPLAB_API hipError_t hipInit(unsigned flags);
__HIPLAB_API hipError_t hipGetDeviceCount(int* count);
__HIPLAB_API hipError_t hipGetDevice(int* device);
__HIPLAB_API hipError_t hipSetDevice(int device);
__HIPLAB_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
__HIPLAB_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
__HIPLAB_API hipError_t hipRuntimeGetVersion(int* version);
__HIPLAB_API hipError_t hipDriverGetVersion(int* version);
__HIPLAB_API hipError_t hipDeviceSynchronize();
__HIPLAB_API hipError_t hipDeviceReset();
__HIPLAB_API hipError_t hipDeviceGet(hipDevice_t* device, int ordinal);
__HIPLAB_API hipError_t hipDeviceGetName(char* name, int size, hipDevice_t device);
__HIPLAB_API hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t device);
__HIPLAB_API hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t device);
__HIPLAB_API hipError_t hipDeviceGetPCIBusId(char* text, int size, int device);
__HIPLAB_API hipError_t hipChooseDevice(int* device, const hipDeviceProp_t* wanted);
__HIPLAB_API hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer);
__HIPLAB_API hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
__HIPLAB_API hipError_t hipDeviceDisablePeerAccess(int peer);

// Streams and events.

typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef void (*hipHostFn_t)(void* data);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void* data);

// Macros, as in HIP: programs pass hipStreamDefault where a stream is wanted.
#define hipStreamDefault 0x00
#define hipStreamNonBlocking 0x01
#define hipStreamPerThread ((hipStream_t)2)
#define hipEventDefault 0x0
#define hipEventBlockingSync 0x1
#define hipEventDisableTiming 0x2
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000

__HIPLAB_API hipError_t hipStreamCreate(hipStream_t* stream);
__HIPLAB_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags);
__HIPLAB_API hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority);
__HIPLAB_API hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest);
__HIPLAB_API hipError_t hipStreamGetPriority(hipStream_t stream, int* priority);
__HIPLAB_API hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags);
__HIPLAB_API hipError_t hipStreamDestroy(hipStream_t stream);
__HIPLAB_API hipError_t hipStreamSynchronize(hipStream_t stream);
__HIPLAB_API hipError_t hipStreamQuery(hipStream_t stream);
__HIPLAB_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags = 0);
__HIPLAB_API hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data,
                                             unsigned flags);
__HIPLAB_API hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data);

__HIPLAB_API hipError_t hipEventCreate(hipEvent_t* event);
__HIPLAB_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags);
__HIPLAB_API hipError_t hipEventDestroy(hipEvent_t event);
__HIPLAB_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipEventSynchronize(hipEvent_t event);
__HIPLAB_API hipError_t hipEventQuery(hipEvent_t event);
__HIPLAB_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);

// Memory.

enum hipMemcpyKind {
    hipMemcpyHostToHost,
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault,
};
enum hipMemoryAdvise {
    hipMemAdviseSetReadMostly = 1,
    hipMemAdviseUnsetReadMostly,
    hipMemAdviseSetPreferredLocation,
    hipMemAdviseUnsetPreferredLocation,
    hipMemAdviseSetAccessedBy,
    hipMemAdviseUnsetAccessedBy,
    hipMemAdviseSetCoarseGrain = 100,
    hipMemAdviseUnsetCoarseGrain,
};
typedef void* hipDeviceptr_t;

enum hipMemoryType { hipMemoryTypeUnregistered, hipMemoryTypeHost, hipMemoryTypeDevice, hipMemoryTypeManaged };
struct hipPointerAttribute_t {
    hipMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
    int isManaged;
};

#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipHostAllocDefault hipHostMallocDefault
#define hipHostAllocPortable hipHostMallocPortable
#define hipHostAllocMapped hipHostMallocMapped
#define hipHostAllocWriteCombined hipHostMallocWriteCombined
#define hipHostRegisterDefault 0x0
#define hipHostRegisterPortable 0x1
#define hipHostRegisterMapped 0x2
#define hipMemAttachGlobal 0x01
#define hipMemAttachHost 0x02
#define hipMemAttachSingle 0x04
#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)
#define HIP_SYMBOL(variable) variable

__HIPLAB_API hipError_t hipMemGetInfo(size_t* free, size_t* total);
__HIPLAB_API hipError_t hipMalloc(void** pointer, size_t size);
__HIPLAB_API hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer);
__HIPLAB_API hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t rows);
__HIPLAB_API hipError_t hipMallocAsync(void** pointer, size_t size, hipStream_t stream);
__HIPLAB_API hipError_t hipMallocManaged(void** pointer, size_t size, unsigned flags = hipMemAttachGlobal);
__HIPLAB_API hipError_t hipHostMalloc(void** pointer, size_t size, unsigned flags = hipHostMallocDefault);
__HIPLAB_API hipError_t hipFree(void* pointer);
__HIPLAB_API hipError_t hipFreeAsync(void* pointer, hipStream_t stream);
__HIPLAB_API hipError_t hipHostFree(void* pointer);
__HIPLAB_API hipError_t hipHostRegister(void* pointer, size_t size, unsigned flags);
__HIPLAB_API hipError_t hipHostUnregister(void* pointer);
__HIPLAB_API hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags);
__HIPLAB_API hipError_t hipMemPrefetchAsync(const void* pointer, size_t size, int device,
                                            hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemAdvise(const void* pointer, size_t size, hipMemoryAdvise advice, int device);

__HIPLAB_API hipError_t hipMemcpy(void* to, const void* from, size_t size, hipMemcpyKind kind);
__HIPLAB_API hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind kind,
                                       hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemset(void* to, int value, size_t size);
__HIPLAB_API hipError_t hipMemsetAsync(void* to, int value, size_t size, hipStream_t stream = nullptr);

__HIPLAB_API hipError_t hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind kind,
                                            hipStream_t stream);
__HIPLAB_API hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size);
__HIPLAB_API hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                           size_t size, hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                    size_t width, size_t rows, hipMemcpyKind kind);
__HIPLAB_API hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                         size_t width, size_t rows, hipMemcpyKind kind,
                                         hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t rows);
__HIPLAB_API hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t rows,
                                         hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemsetD8(void* to, unsigned char value, size_t count);
__HIPLAB_API hipError_t hipMemsetD16(void* to, unsigned short value, size_t count);
__HIPLAB_API hipError_t hipMemsetD32(void* to, int value, size_t count);
__HIPLAB_API hipError_t hipMemsetD8Async(void* to, unsigned char value, size_t count,
                                         hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemsetD16Async(void* to, unsigned short value, size_t count,
                                          hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemsetD32Async(void* to, int value, size_t count, hipStream_t stream = nullptr);

__HIPLAB_API hipError_t hipGetSymbolAddress(void** pointer, const void* symbol);
__HIPLAB_API hipError_t hipGetSymbolSize(size_t* size, const void* symbol);
__HIPLAB_API hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset = 0,
                                          hipMemcpyKind kind = hipMemcpyHostToDevice);
__HIPLAB_API hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset = 0,
                                            hipMemcpyKind kind = hipMemcpyDeviceToHost);
__HIPLAB_API hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                               hipMemcpyKind kind, hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                                 hipMemcpyKind kind, hipStream_t stream = nullptr);

// hipMemcpy and hipMemcpyAsync, with the bytes that the compiler knows to lie beyond each pointer.
__HIPLAB_API hipError_t __hiplab_memcpy(void* to, const void* from, size_t size, hipMemcpyKind kind,
                                        hipStream_t stream, bool waits, size_t to_room, size_t from_room);

// Kernels.

typedef struct ihipModule_t* hipModule_t;
typedef struct ihipModuleSymbol_t* hipFunction_t;
enum hipFunction_attribute { HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES };

struct hipFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, maxDynamicSharedSizeBytes, numRegs, binaryVersion, ptxVersion;
};

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void*)0x01)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void*)0x02)
#define HIP_LAUNCH_PARAM_END ((void*)0x03)

__HIPLAB_API hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes = 0, hipStream_t stream = nullptr);
__HIPLAB_API hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                                     int threads, size_t shared_bytes);
__HIPLAB_API hipError_t hipOccupancyMaxPotentialBlockSize(int* blocks, int* threads, const void* kernel,
                                                          size_t shared_bytes = 0, int most_threads = 0);
__HIPLAB_API hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel);
// What <<< >>> becomes.
__HIPLAB_API hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                   hipStream_t stream = nullptr);

#include "hiplab_tuning.h"

#ifndef __HIP__
// These take an image from the engine's own hiprtc, which programs do not have.
__HIPLAB_API hipError_t hipModuleLoadData(hipModule_t* module, const void* image);
__HIPLAB_API hipError_t hipModuleUnload(hipModule_t module);
__HIPLAB_API hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name);
__HIPLAB_API hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute,
                                            hipFunction_t function);
// Arguments come through `extra`, as ROCm 5.2 requires.
__HIPLAB_API hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                              unsigned grid_z, unsigned block_x, unsigned block_y,
                                              unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                              void** parameters, void** extra);
#else
#include <hiplab/host_templates.h>
#endif

// NOLINTEND(readability-identifier-naming, performance-enum-size, bugprone-reserved-identifier)
