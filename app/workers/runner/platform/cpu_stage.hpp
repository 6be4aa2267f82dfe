// A problem's buffers, for the CPU engine to look inside a launch.
#pragma once

#include <deque>

#include "engine/counting/request.hpp"
#include "engine/runtime/mapping.hpp"
#include "workers/runner/platform/platform.hpp"

namespace hiplab::runner {

class Stage {
public:
    // Unless every block runs, a large input repeats its first part: pages that are never touched then cost
    // nothing, so a sample of a huge problem is as quick as one of a small problem. Throws TooLarge.
    Stage(const protocol::Problem& problem, bool runs_every_block, const extension::Services& services);

    std::vector<void*> addresses;
    engine::Buffers buffers;
    std::vector<std::size_t> element_bytes;

private:
    std::deque<engine::Mapping> memory_;
};

}  // namespace hiplab::runner
