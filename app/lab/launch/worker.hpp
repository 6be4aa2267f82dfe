// The one way that the window has slow work done. A worker does one job at a time on a thread of its own, and
// only the newest waits.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "base/os/host.hpp"

namespace hiplab::lab {

class Worker {
public:
    using Task = std::function<void()>;

    // `wake` is called on the worker's thread when there is something to deliver. The processes that a job
    // starts have this priority too.
    explicit Worker(Task wake, Priority priority = Priority::Window)
        : wake_(std::move(wake)), priority_(priority) {}

    // The job takes the place of one that waits. One that is running goes on, until it sees that it is
    // unwanted.
    void start(Task job);
    // A job with an answer, which `deliver` hands to `take`. If the job throws, `deliver` does.
    template <class Work, class Take>
    void ask(Work work, Take take) {
        start([this, work = std::move(work), take = std::move(take)] {
            post([take, answer = std::make_shared<decltype(work())>(work())] { take(std::move(*answer)); });
        });
    }
    void cancel() { start({}); }

    // Runs what the newest job has posted, on the caller's thread. Returns whether there was anything.
    bool deliver();
    // Whether the newest job is yet to end, or has something to deliver.
    bool is_busy() const;

    // These two are for a job. It is unwanted once another has been started, or the worker is cancelled or
    // destroyed.
    bool is_unwanted() const;
    void post(Task news);

private:
    void serve(const std::stop_token& stop);

    Task wake_;
    Priority priority_;
    mutable std::mutex mutex_;
    std::condition_variable_any started_;
    Task waiting_;
    std::vector<Task> news_;
    bool is_wanted_ = false;  // A job is running, and is the newest.
    std::jthread thread_;
};

}  // namespace hiplab::lab
