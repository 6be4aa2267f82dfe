// Estimates for what is more than one kernel's launch: several in a row, or a library's call.
#pragma once

#include "estimate/model.hpp"

namespace hiplab::estimate {

// Both include the copies of the buffers.

// `demands` are by pass. The occupancy is that of the pass in focus, and the reason that of the longest.
Estimate estimate_call(const Gpu& gpu, const protocol::KernelCall& call,
                       const std::vector<protocol::Buffer>& buffers,
                       const std::vector<protocol::Demand>& demands);
// `bytes` is the least that it must move.
Estimate estimate_call(const Gpu& gpu, const protocol::LibraryCall& call,
                       const std::vector<protocol::Buffer>& buffers, double bytes);

}  // namespace hiplab::estimate
