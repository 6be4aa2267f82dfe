// Estimates for what is more than one kernel's launch: several in a row, or a library's call.
#pragma once

#include "estimate/model.hpp"
#include "lab/launch/request.hpp"

namespace hiplab::lab {

// `demands` are by pass. The occupancy is that of the pass in focus, and the reason that of the longest.
estimate::Estimate estimate_call(const estimate::Gpu& gpu, const protocol::KernelCall& call,
                                 const std::vector<protocol::Demand>& demands);
estimate::Estimate estimate_library(const Request& request, const Plan& plan);

}  // namespace hiplab::lab
