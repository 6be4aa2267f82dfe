#include "workers/runner/workspace.hpp"

#include <fmt/core.h>

#include "base/os/host.hpp"
#include "base/units.hpp"

namespace hiplab::runner {
namespace {

void require_room(const protocol::Problem& problem, const hipDeviceProp_t& device) {
    double on_device = 0, on_host = 0;
    for (const protocol::Buffer& buffer : problem.buffers) {
        const auto bytes = static_cast<double>(buffer.bytes());
        on_device += bytes;
        // An output is held for each poison and for the loop, with a mark for each element.
        on_host +=
            buffer.role == protocol::Role::Output ? 3 * bytes + static_cast<double>(buffer.elements()) : bytes;
    }
    const auto require = [](double needed, std::uint64_t available, const char* where) {
        if (needed <= static_cast<double>(available)) return;
        throw TooLarge(fmt::format("it needs {} of {}, and {} are free", format_bytes(needed), where,
                                   format_bytes(static_cast<double>(available))));
    };
    std::size_t free = 0, total = 0;
    check(hipMemGetInfo(&free, &total), "hipMemGetInfo");
    if (device.integrated != 0) require(on_device + on_host, free_host_memory(), "memory");
    require(on_device, free, "device memory");
    require(on_host, free_host_memory(), "host memory");
}

}  // namespace

void Workspace::fit(const protocol::Problem& problem, const hipDeviceProp_t& device) {
    std::vector<std::uint64_t> sizes;
    sizes.reserve(problem.buffers.size());
    for (const protocol::Buffer& buffer : problem.buffers) sizes.push_back(buffer.bytes());
    if (sizes == sizes_) return;
    sizes_.clear();
    memory_.clear();
    require_room(problem, device);
    for (const std::uint64_t size : sizes) memory_.push_back(allocate(size));
    sizes_ = std::move(sizes);
}

void Workspace::upload(const std::vector<Bytes>& inputs) const {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i].empty()) continue;
        check(hipMemcpy(memory_[i].get(), inputs[i].data(), sizes_[i], hipMemcpyHostToDevice), "hipMemcpy");
    }
}

void Workspace::reset(const protocol::Problem& problem, std::optional<std::uint8_t> poison) const {
    for (std::size_t i = 0; i < problem.buffers.size(); ++i) {
        const std::int32_t start = problem.buffers[i].start;
        if (start >= 0) {
            const void* from = memory_.at(static_cast<std::size_t>(start)).get();
            check(hipMemcpy(memory_[i].get(), from, sizes_[i], hipMemcpyDeviceToDevice), "hipMemcpy");
        } else if (start == protocol::Buffer::zeros) {
            check(hipMemset(memory_[i].get(), 0, sizes_[i]), "hipMemset");
        } else if (poison && problem.buffers[i].starts_unset()) {
            check(hipMemset(memory_[i].get(), *poison, sizes_[i]), "hipMemset");
        }
    }
    check(hipDeviceSynchronize(), "hipDeviceSynchronize");
}

void Workspace::download(std::size_t buffer, Bytes& to) const {
    check(hipMemcpy(to.data(), memory_[buffer].get(), sizes_[buffer], hipMemcpyDeviceToHost), "hipMemcpy");
}

std::vector<void*> Workspace::addresses() const {
    std::vector<void*> addresses;
    addresses.reserve(memory_.size());
    for (const DeviceMemory& memory : memory_) addresses.push_back(memory.get());
    return addresses;
}

}  // namespace hiplab::runner
