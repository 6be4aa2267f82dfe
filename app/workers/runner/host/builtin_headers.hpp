// The few headers that kernels include, for hiprtc and NVRTC, which have none.
#pragma once

#include <string>

namespace hiplab::runner {

// Blanks each #include of such a header in `source`, and returns the text that must come first in its place.
// Handing them over as in-memory files would depend on each ROCm release's search path.
std::string inline_builtin_headers(std::string& source);

}  // namespace hiplab::runner
