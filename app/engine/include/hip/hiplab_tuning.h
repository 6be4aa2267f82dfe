// HIP's calls that tune a GPU and change no result. It is a part of hip_runtime_api.h.
#pragma once

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size)

#define hipDeviceScheduleAuto 0x0
#define hipDeviceScheduleSpin 0x1
#define hipDeviceScheduleYield 0x2
#define hipDeviceScheduleBlockingSync 0x4
#define hipDeviceMapHost 0x8

enum hipLimit_t { hipLimitStackSize, hipLimitPrintfFifoSize, hipLimitMallocHeapSize };
enum hipFuncCache_t {
    hipFuncCachePreferNone,
    hipFuncCachePreferShared,
    hipFuncCachePreferL1,
    hipFuncCachePreferEqual
};
enum hipSharedMemConfig {
    hipSharedMemBankSizeDefault,
    hipSharedMemBankSizeFourByte,
    hipSharedMemBankSizeEightByte
};
enum hipFuncAttribute {
    hipFuncAttributeMaxDynamicSharedMemorySize = 8,
    hipFuncAttributePreferredSharedMemoryCarveout
};

__HIPLAB_API hipError_t hipSetDeviceFlags(unsigned flags);
__HIPLAB_API hipError_t hipGetDeviceFlags(unsigned* flags);
__HIPLAB_API hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value);
__HIPLAB_API hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit);
__HIPLAB_API hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference);
__HIPLAB_API hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* preference);
__HIPLAB_API hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig banks);
__HIPLAB_API hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* banks);
__HIPLAB_API hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t preference);
__HIPLAB_API hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value);
__HIPLAB_API hipError_t hipProfilerStart();
__HIPLAB_API hipError_t hipProfilerStop();

// Pools of memory.

typedef struct ihipMemPool_t* hipMemPool_t;
enum hipMemPoolAttr { hipMemPoolAttrReleaseThreshold = 4 };
enum hipMemAllocationType { hipMemAllocationTypeInvalid, hipMemAllocationTypePinned };
enum hipMemAllocationHandleType { hipMemHandleTypeNone, hipMemHandleTypePosixFileDescriptor };
enum hipMemLocationType { hipMemLocationTypeInvalid, hipMemLocationTypeDevice };
struct hipMemLocation {
    hipMemLocationType type;
    int id;
};
struct hipMemPoolProps {
    hipMemAllocationType allocType;
    hipMemAllocationHandleType handleTypes;
    hipMemLocation location;
};

__HIPLAB_API hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device);
__HIPLAB_API hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties);
__HIPLAB_API hipError_t hipMemPoolDestroy(hipMemPool_t pool);
__HIPLAB_API hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
__HIPLAB_API hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value);
__HIPLAB_API hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t bytes);
__HIPLAB_API hipError_t hipMallocFromPoolAsync(void** pointer, size_t size, hipMemPool_t pool,
                                               hipStream_t stream);

// NOLINTEND(readability-identifier-naming, performance-enum-size)
