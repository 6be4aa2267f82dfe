// The two ways in which hiplab itself can fail. A learner's fault is never one of them: that is a value.
#pragma once

#include <stdexcept>

namespace hiplab {

// A flag, a value or a file that the user gave cannot be used.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Something that hiplab needs from the machine is missing or broken.
struct MachineError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace hiplab
