// Runs requests in the background, for a window that must never wait. One runs and only the newest waits.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/os/tuning.hpp"
#include "lab/launch/runner_client.hpp"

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

    // Returns the ticket of its results. A request that is replaced while it waits has none, and one that is
    // slow to finish is cancelled for the next.
    std::uint64_t submit(Request request);
    void cancel();
    std::vector<Result> take_results();
    Activity activity() const;

private:
    void serve(const std::stop_token& stop, Survey survey);

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable_any submitted_;
    std::optional<Request> waiting_;
    std::uint64_t last_ticket_ = 0;
    bool cancelled_ = false;
    Activity activity_;
    Stopwatch busy_;
    std::vector<Result> results_;
    std::jthread thread_;
};

}  // namespace hiplab::lab
