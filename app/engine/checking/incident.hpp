// What goes wrong in one launch, site by site, and its conversion into findings.
#pragma once

#include <bitset>

#include "engine/checking/region.hpp"
#include "engine/runtime/workers.hpp"

namespace hiplab::engine {

struct Actor {
    std::uint64_t block = 0;
    std::uint32_t thread = 0;
    const CheckSite* site = nullptr;  // Null at a barrier.
    Place barrier = {};               // No line for a thread that has returned.

    const Place& place() const { return site != nullptr ? site->place : barrier; }
};

// The first time that a rule is broken at one site, and how many threads break it there.
struct Incident {
    protocol::FindingKind kind = protocol::FindingKind::Fault;
    Actor actor;
    std::optional<Actor> other;  // In a race, the earlier access. At a barrier, a thread that is not there.
    Region* region = nullptr;
    std::string variable;
    std::optional<std::int64_t> index;
    std::optional<std::uint64_t> bound;
    std::size_t element_bytes = 0;
    // Of all the pairs in a race, not only the first: whether any is in one block, and whether any is in two.
    bool is_within_block = false, is_between_blocks = false;

    std::uint64_t threads = 0;
    std::uint64_t counted_block = UINT64_MAX;
    std::bitset<max_block_threads> counted;  // The threads of that block.
};

// One finding for each fault: incidents with a common cause are joined, and those that only follow from another
// are dropped. They come in the order in which they happened.
std::vector<protocol::Finding> explain(const std::vector<Incident>& incidents, const GridLaunch& launch);

// `related` has the other incidents of the same fault.
protocol::Finding put_in_words(const Incident& incident, const std::vector<const Incident*>& related,
                               const GridLaunch& launch);

// "7", "(7, 2)" or "(7, 2, 1)", for an index of this shape.
std::string format_index(Index index, Index shape);
// "line 7", with the file if that is not the one of `here`.
std::string refer_to(const Place& place, const Place& here);

}  // namespace hiplab::engine
