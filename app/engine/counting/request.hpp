// A wavefront's execution of one access: where its lanes point, and what that costs.
#pragma once

#include <array>
#include <span>

#include "engine/abi.hpp"

namespace hiplab::engine {

// A launch's global memory, by buffer.
using Buffers = std::vector<std::span<const std::byte>>;

constexpr std::uint64_t line_sectors = protocol::cache_line_bytes / protocol::sector_bytes;

struct Request {
    const Site* site = nullptr;
    std::int32_t buffer = protocol::TracedRequest::shared;
    std::uintptr_t base = 0;  // Of that buffer, or of the block's shared memory.
    LaneMask lanes = 0;
    const std::array<std::uint64_t, 64>* addresses = nullptr;

    bool is_shared() const { return buffer == protocol::TracedRequest::shared; }
    std::uint64_t offset(std::uint32_t lane) const { return (*addresses)[lane] - base; }
};

// Takes from `lanes` all that point where the lowest does. Gives nothing if that is private or constant memory.
// Lanes of one access nearly always point into one array, but a pointer that was chosen by a condition need
// not.
std::optional<Request> take_request(LaneMask& lanes, const Site& site, const Probe& probe, const Block& block,
                                    const Buffers& buffers);

// Calls `use` with each request that a probe holds.
void for_each_request(const Site& site, const Probe& probe, const Block& block, const Buffers& buffers,
                      const auto& use) {
    for (LaneMask lanes = probe.lanes; lanes != 0;) {
        if (const std::optional<Request> request = take_request(lanes, site, probe, block, buffers))
            use(*request);
    }
}

// Adds the request's cost to `counts`, and leaves the distinct sectors of a global one in `sectors`.
void count_request(const Request& request, protocol::Counts& counts, std::vector<std::uint64_t>& sectors);

// The cycles for which the request holds its compute unit's port. The unit's own cache has the same banks as
// its shared memory.
double count_passes(const Request& request);
// The most lanes that point at one address.
std::uint32_t count_turns(const Request& request);

}  // namespace hiplab::engine
