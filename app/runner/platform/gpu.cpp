// What ROCm and CUDA have in common.
#include "base/errors.hpp"
#include "runner/platform/platform.hpp"

namespace hiplab::runner {

// Both SDKs need this compiler themselves.
std::string platform::host_compiler() { return "c++"; }

void extension::configure(const protocol::LaunchOptions& /*options*/, const ProgressListener& /*listener*/) {}

std::string extension::compile_settings() { return {}; }

protocol::Insight extension::inspect(const protocol::Inspection& /*inspection*/,
                                     const protocol::Problem& /*problem*/, const protocol::KernelCall& /*call*/,
                                     const RunKernel& /*run*/) {
    throw MachineError("only the CPU engine can look inside a launch");
}

std::optional<protocol::Finding> extension::explain_fault(const protocol::Problem& /*problem*/,
                                                          const std::vector<void*>& /*addresses*/) {
    return std::nullopt;
}

}  // namespace hiplab::runner
