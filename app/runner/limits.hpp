// Says which limit a launch breaks. HIP would refuse it too, but with a code that names none and differs by
// release.
#pragma once

#include <optional>

#include "protocol/outcome.hpp"

namespace hiplab::runner {

struct Limits {
    std::uint64_t block_threads = 0;
    protocol::Dim3 block, grid;
    std::uint64_t axis_threads = 0;
    std::uint64_t shared_bytes = 0;
};

struct KernelNeeds {
    std::uint64_t max_block_threads = UINT64_MAX;
    std::uint64_t shared_bytes = 0;
};

std::optional<protocol::Finding> find_broken_limit(const protocol::KernelCall& call, const Limits& limits,
                                                   const KernelNeeds& needs = {});

}  // namespace hiplab::runner
