// Turns on a device among all the runners of a machine, whoever's they are, so that none times another's work.
//
// The queue is a set of locks on ranges of one empty file. A range begins at the time when its runner came, and
// its length says until when that runner is known to be awake. So a runner that dies leaves the queue at once,
// one that is stopped is passed over in a few seconds, and nothing is ever left to clean up.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <thread>

#include "base/os/descriptor.hpp"

namespace hiplab::runner {

// In $HIPLAB_TURNS, or else /tmp. It cannot be in $TMPDIR, which differs by user and by job.
std::filesystem::path turns_file(const std::string& device);

class Turn {
public:
    // Waits until those who came earlier are done, telling `on_wait` how many they are whenever that changes.
    // If the file cannot be used, there is no waiting.
    Turn(const std::filesystem::path& file, double timeout_seconds,
         const std::function<void(std::uint32_t ahead)>& on_wait);

    // Begins the next step of the work. A kernel that overruns ends the process, as nothing else can stop it.
    void begin(bool is_kernel);

private:
    void join();
    bool renew();
    // How many are awake, of those whose tickets are in this range.
    std::uint32_t count(std::int64_t first, std::int64_t end) const;
    void watch(const std::stop_token& stop);

    Descriptor file_;
    double timeout_seconds_;
    // Times are milliseconds on the steady clock, which all processes share.
    std::int64_t ticket_ = 0, awake_until_ = 0;
    std::atomic<std::int64_t> step_start_ = 0;
    std::atomic<bool> in_kernel_ = false;
    std::jthread watcher_;
};

}  // namespace hiplab::runner
