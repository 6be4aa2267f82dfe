// Runs requests in the background, for a window that must never wait. One runs and only the newest waits.
#pragma once

#include <mutex>

#include "lab/launch/runner_client.hpp"
#include "lab/launch/worker.hpp"

namespace hiplab::lab {

class Launcher {
public:
    struct Activity {
        bool running = false;   // A request is running or waiting to.
        bool checking = false;  // A verdict is still to come.
        protocol::Progress progress;
        double seconds = 0;  // Since it was last idle.
    };

    // `wake` is called, on another thread, whenever there is a result to take. The runners that it starts
    // have this priority.
    Launcher(Survey survey, std::function<void()> wake, Priority priority = Priority::Aside);
    ~Launcher();

    // Returns the ticket of its results. A request that is replaced while it waits has none, and one that is
    // slow to finish is cancelled for the next.
    std::uint64_t submit(Request request);
    std::uint64_t next_ticket() const { return last_ticket_ + 1; }
    void cancel();
    std::vector<Result> take_results();
    Activity activity() const;

private:
    // These run on the worker's thread.
    void launch(std::uint64_t ticket, const Request& request);
    bool should_abandon(double seconds) const;
    void report_idleness();

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::optional<Device> waiting_for_;  // Of the request that is yet to begin.
    std::uint64_t last_ticket_ = 0;
    std::uint64_t cancelled_up_to_ = 0;
    Activity activity_;
    Stopwatch busy_;
    std::vector<Result> results_;

    // Only the worker's thread touches these.
    std::uint64_t running_ticket_ = 0;
    Device device_;
    RunnerClient runner_;

    Worker worker_;
};

}  // namespace hiplab::lab
