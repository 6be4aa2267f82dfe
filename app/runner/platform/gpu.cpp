// What ROCm and CUDA have in common.
#include "runner/platform/platform.hpp"

namespace hiplab::runner {

// Both SDKs need this compiler themselves.
std::string platform::host_compiler() { return "c++"; }

void extension::configure(const protocol::LaunchOptions& /*options*/, const ProgressListener& /*listener*/) {}

std::optional<protocol::Finding> extension::explain_fault(const protocol::Problem& /*problem*/,
                                                          const std::vector<void*>& /*addresses*/) {
    return std::nullopt;
}

}  // namespace hiplab::runner
