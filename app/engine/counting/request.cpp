#include "engine/counting/request.hpp"

#include <algorithm>
#include <utility>

namespace hiplab::engine {
namespace {

using protocol::bank_bytes;
using protocol::bank_count;
using protocol::sector_bytes;
using protocol::TracedRequest;

// A mapping runs on to the end of its page, and what a stray lane touches there is global memory too.
constexpr std::size_t page_bytes = 4096;

// Each piece of this size that is touched, once and in order. `offsets` are sorted.
void for_each_piece(std::span<const std::uint64_t> offsets, std::uint64_t size, std::uint64_t piece_bytes,
                    const auto& use) {
    std::uint64_t next = 0;
    for (const std::uint64_t offset : offsets) {
        for (next = std::max(next, offset / piece_bytes); next <= (offset + size - 1) / piece_bytes; ++next)
            use(next);
    }
}

// In order.
std::span<const std::uint64_t> distinct_offsets(const Request& request, std::array<std::uint64_t, 64>& room) {
    auto* end = room.begin();
    for_each_lane(request.lanes, [&](std::uint32_t lane) { *end++ = request.offset(lane); });
    if (!std::is_sorted(room.begin(), end)) std::sort(room.begin(), end);
    return {room.begin(), std::unique(room.begin(), end)};
}

// Whether each lane points where the one at this distance does.
bool is_paired(const Request& request, std::uint32_t distance) {
    bool paired = true;
    for_each_lane(request.lanes, [&](std::uint32_t lane) {
        paired &= (request.lanes >> (lane ^ distance) & 1) == 0 ||
                  request.offset(lane) == request.offset(lane ^ distance);
    });
    return paired;
}

// The most words that one bank holds, and how many there are in all.
std::pair<std::uint32_t, std::uint32_t> fill_banks(std::span<const std::uint64_t> offsets, std::uint32_t size) {
    std::array<std::uint32_t, bank_count> banks{};
    std::uint32_t passes = 0, words = 0;
    for_each_piece(offsets, size, bank_bytes, [&](std::uint64_t word) {
        passes = std::max(passes, ++banks[word % bank_count]);
        ++words;
    });
    return {passes, words};
}

void count_shared(const Site& site, std::span<const std::uint64_t> offsets, std::uint32_t collisions,
                  protocol::Counts& counts) {
    const auto [passes, words] = fill_banks(offsets, site.size);
    if (site.is_atomic()) {
        counts.shared_passes += passes + collisions;
        return;
    }
    counts.shared_requests += 1;
    // More than 32 words need more than one pass whatever their banks, and that is no conflict.
    const std::uint32_t least = (words + bank_count - 1) / bank_count;
    counts.bank_conflicts += passes - least;
    counts.shared_passes += passes;
}

}  // namespace

std::optional<Request> take_request(LaneMask& lanes, const Site& site, const Probe& probe, const Block& block,
                                    const Buffers& buffers) {
    const auto first = static_cast<std::uint32_t>(std::countr_zero(lanes));
    Request request{&site, TracedRequest::shared, reinterpret_cast<std::uintptr_t>(block.shared), 0,
                    &probe.values};
    std::uint64_t size = max_shared_bytes;
    for (std::size_t i = 0; i < buffers.size() && request.offset(first) >= size; ++i) {
        request.buffer = static_cast<std::int32_t>(i);
        request.base = reinterpret_cast<std::uintptr_t>(buffers[i].data());
        size = (buffers[i].size() + page_bytes - 1) / page_bytes * page_bytes;
    }
    if (request.offset(first) >= size) {
        if (!site.is_variable) {
            lanes &= lanes - 1;
            return std::nullopt;
        }
        return Request{&site, TracedRequest::variable, 0, std::exchange(lanes, 0), &probe.values};
    }
    for_each_lane(lanes,
                  [&](std::uint32_t lane) { request.lanes |= LaneMask{request.offset(lane) < size} << lane; });
    lanes &= ~request.lanes;
    return request;
}

void count_request(const Request& request, protocol::Counts& counts, std::vector<std::uint64_t>& sectors) {
    const Site& site = *request.site;
    std::array<std::uint64_t, 64> room;
    const std::span<const std::uint64_t> offsets = distinct_offsets(request, room);
    const auto collisions =
        static_cast<std::uint32_t>(static_cast<std::size_t>(std::popcount(request.lanes)) - offsets.size());
    if (site.is_atomic()) {
        counts.atomics += std::popcount(request.lanes);
        counts.atomic_collisions += collisions;
    }
    sectors.clear();
    if (request.is_shared()) return count_shared(site, offsets, collisions, counts);

    for_each_piece(offsets, site.size, sector_bytes, [&](std::uint64_t sector) { sectors.push_back(sector); });
    for_each_piece(offsets, site.size, protocol::cache_line_bytes,
                   [&](std::uint64_t) { counts.cache_lines += 1; });
    const auto touched = static_cast<double>(sectors.size());
    if (site.is_atomic()) return;
    counts.useful_bytes += static_cast<double>(offsets.size() * site.size);
    (site.kind == Site::Kind::Load ? counts.load_requests : counts.store_requests) += 1;
    (site.kind == Site::Kind::Load ? counts.load_sectors : counts.store_sectors) += touched;
}

double count_passes(const Request& request) {
    const std::uint32_t size = request.site->size;
    std::array<std::uint64_t, 64> room;
    const std::span<const std::uint64_t> offsets = distinct_offsets(request, room);
    std::uint32_t passes = fill_banks(offsets, size).first;
    // A pass brings each lane one word, or two if lanes ask in pairs for the same part of shared memory.
    if (size > bank_bytes) {
        const bool is_doubled = request.is_shared() && (is_paired(request, 1) || is_paired(request, 2));
        passes = std::max<std::uint32_t>(passes, size / bank_bytes / (is_doubled ? 2 : 1));
    }
    if (request.is_shared()) return passes;
    // Four lines are looked up at once, if a hash of their numbers tells them apart.
    std::array<std::uint32_t, 4> lookups{};
    for_each_piece(offsets, size, protocol::cache_line_bytes, [&](std::uint64_t line) {
        for (const int shift : {16, 8, 4, 2}) line ^= line >> shift;
        passes = std::max(passes, ++lookups[line % lookups.size()]);
    });
    return passes;
}

std::uint32_t count_turns(const Request& request) {
    std::array<std::uint64_t, 64> offsets;
    auto* end = offsets.begin();
    for_each_lane(request.lanes, [&](std::uint32_t lane) { *end++ = request.offset(lane); });
    std::sort(offsets.begin(), end);
    std::uint32_t most = 0, run = 0;
    for (const auto* at = offsets.begin(); at != end; ++at)
        most = std::max(most, run = at != offsets.begin() && *at == at[-1] ? run + 1 : 1);
    return most;
}

}  // namespace hiplab::engine
