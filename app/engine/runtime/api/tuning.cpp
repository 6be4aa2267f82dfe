// HIP's calls that tune a GPU. The engine has nothing for them to tune, so it checks them and keeps their
// values.
#include <algorithm>
#include <array>
#include <list>

#include "engine/runtime/api/call.hpp"

using namespace hiplab::engine;

struct ihipMemPool_t {
    std::uint64_t release_threshold = 0;
};

namespace {

struct Tuning {
    unsigned flags = hipDeviceScheduleAuto;
    std::array<std::size_t, 3> limits{1024, 1 << 20, 8 << 20};  // By hipLimit_t. A GPU starts with these.
    hipFuncCache_t cache = hipFuncCachePreferNone;
    hipSharedMemConfig banks = hipSharedMemBankSizeFourByte;
    std::list<ihipMemPool_t> pools{1};  // The first is the default.
};

Tuning& tuning = *new Tuning;

template <class T>
hipError_t store(T* place, const T* value) {
    return hip_call([&] {
        if (place == nullptr || value == nullptr) return hipErrorInvalidValue;
        *place = *value;
        return hipSuccess;
    });
}

hipError_t with_pool(hipMemPool_t pool, const auto& use) {
    const auto is_it = [&](const ihipMemPool_t& other) { return &other == pool; };
    return hip_call([&] { return std::ranges::any_of(tuning.pools, is_it) ? use() : hipErrorInvalidValue; });
}

hipError_t with_limit(hipLimit_t limit, const auto& use) {
    return hip_call([&] {
        return limit < tuning.limits.size() ? use(&tuning.limits.at(limit)) : hipErrorUnsupportedLimit;
    });
}

}  // namespace

hipError_t hipSetDeviceFlags(unsigned flags) { return store(&tuning.flags, &flags); }
hipError_t hipGetDeviceFlags(unsigned* flags) { return store(flags, &tuning.flags); }
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t preference) { return store(&tuning.cache, &preference); }
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* preference) { return store(preference, &tuning.cache); }
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig banks) { return store(&tuning.banks, &banks); }
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* banks) { return store(banks, &tuning.banks); }
hipError_t hipProfilerStart() { return hipSuccess; }
hipError_t hipProfilerStop() { return hipSuccess; }

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
    return with_limit(limit, [&](std::size_t* kept) { return store(kept, &value); });
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
    return with_limit(limit, [&](const std::size_t* kept) { return store(value, kept); });
}

hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t /*preference*/) {
    hipFuncAttributes ignored{};
    return hipFuncGetAttributes(&ignored, kernel);
}

hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value) {
    return hip_call([&] {
        hipFuncAttributes limits{};
        if (const hipError_t error = hipFuncGetAttributes(&limits, kernel); error != hipSuccess) return error;
        const bool is_too_much =
            attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value > limits.maxDynamicSharedSizeBytes;
        return is_too_much ? hipErrorInvalidValue : hipSuccess;
    });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
    return hip_call([&] {
        hipMemPool_t first = &tuning.pools.front();
        return device == 0 ? store(pool, &first) : hipErrorInvalidDevice;
    });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
    return hip_call([&] {
        if (pool == nullptr || properties == nullptr || properties->location.id != 0)
            return hipErrorInvalidValue;
        *pool = &tuning.pools.emplace_back();
        return hipSuccess;
    });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
    return hip_call([&] {
        std::list<ihipMemPool_t>& pools = tuning.pools;
        const auto is_it = [&](const ihipMemPool_t& other) { return &other == pool; };
        return pool != &pools.front() && pools.remove_if(is_it) == 1 ? hipSuccess : hipErrorInvalidValue;
    });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr /*attribute*/, void* value) {
    return with_pool(pool, [&] { return store(&pool->release_threshold, static_cast<std::uint64_t*>(value)); });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr /*attribute*/, void* value) {
    return with_pool(pool, [&] { return store(static_cast<std::uint64_t*>(value), &pool->release_threshold); });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t /*bytes*/) {
    return with_pool(pool, [] { return hipSuccess; });
}

hipError_t hipMallocFromPoolAsync(void** pointer, size_t size, hipMemPool_t pool, hipStream_t stream) {
    // The outer call gives the timeline its name and line.
    return hip_call([&] { return with_pool(pool, [&] { return hipMallocAsync(pointer, size, stream); }); });
}
