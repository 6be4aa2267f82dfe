// A clang that is started before it is needed. Starting and reading the engine's headers is nearly all of its
// time, so one that has done both and waits for the source makes an edit quick, with nothing kept on disk.
#pragma once

#include <memory>
#include <thread>

#include "base/os/process.hpp"

namespace hiplab::engine {

// Used from one thread.
class Standby {
public:
    // The next clang starts this long after a compilation, so that it takes no core from that kernel's launch,
    // and a command that wants only one kernel has ended by then.
    explicit Standby(double delay_seconds = 0.4) : delay_seconds_(delay_seconds) {}

    // A process that knows of all its kernels at the start can do without.
    static inline bool is_wanted = true;

    // `command` lacks only its input. The result is what it gives for the source on standard input.
    CommandResult compile(const std::vector<std::string>& command, const std::string& source);

private:
    void start_next(std::vector<std::string> command);

    double delay_seconds_;
    std::vector<std::string> command_;
    std::unique_ptr<Process> waiting_;  // It is the starter's until that has been joined.
    std::jthread starter_;
};

}  // namespace hiplab::engine
