// HIP's calls for device memory.
#include <cstring>
#include <map>

#include "base/host.hpp"
#include "cpu/runtime/device.hpp"
#include "cpu/runtime/mapping.hpp"

namespace hiplab::cpu {
namespace {

std::map<const void*, std::unique_ptr<Mapping>> allocations;

bool is_allocated(const void* start, std::size_t size) {
    const auto after = allocations.upper_bound(start);
    if (after == allocations.begin()) return false;
    const Mapping& mapping = *std::prev(after)->second;
    const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(start) - mapping.data());
    return offset <= mapping.size() && size <= mapping.size() - offset;
}

}  // namespace

}  // namespace hiplab::cpu

using namespace hiplab::cpu;

hipError_t hipMemGetInfo(std::size_t* free, std::size_t* total) {
    *free = hiplab::free_host_memory();
    *total = hiplab::host_memory();
    return hipSuccess;
}

hipError_t hipMalloc(void** pointer, std::size_t size) {
    *pointer = nullptr;
    if (size > hiplab::free_host_memory()) return hipErrorOutOfMemory;
    try {
        auto mapping = std::make_unique<Mapping>(size);
        *pointer = mapping->data();
        allocations.emplace(*pointer, std::move(mapping));
    } catch (const std::bad_alloc&) {
        return hipErrorOutOfMemory;
    }
    return device_status();
}

hipError_t hipFree(void* pointer) {
    return pointer == nullptr || allocations.erase(pointer) == 1 ? device_status() : hipErrorInvalidValue;
}

hipError_t hipMemcpy(void* to, const void* from, std::size_t size, hipMemcpyKind kind) {
    if (!is_allocated(kind == hipMemcpyHostToDevice ? to : from, size)) return hipErrorInvalidValue;
    std::memcpy(to, from, size);
    return device_status();
}

hipError_t hipMemset(void* to, int value, std::size_t size) {
    if (!is_allocated(to, size)) return hipErrorInvalidValue;
    std::memset(to, value, size);
    return device_status();
}
