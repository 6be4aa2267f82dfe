// Does one slow job at a time in a workshop of its own, so that the window never waits for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <future>
#include <thread>

#include "lab/teach/observation.hpp"

namespace hiplab::gui {

class Assistant {
public:
    // `wake` is called, on another thread, when a job is over.
    explicit Assistant(std::function<void()> wake);

    // It cancels the job before it, whose future must not be used again.
    template <class Answer>
    std::future<Answer> ask(std::function<Answer(lab::Workshop&)> job) {
        auto task = std::make_shared<std::packaged_task<Answer(lab::Workshop&)>>(std::move(job));
        std::future<Answer> answer = task->get_future();
        replace_job([task](lab::Workshop& workshop) { (*task)(workshop); });
        return answer;
    }
    void cancel() { replace_job({}); }

private:
    using Job = std::function<void(lab::Workshop&)>;

    void replace_job(Job job);
    void serve(const std::stop_token& stop);

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable_any asked_;
    Job waiting_;
    std::atomic<bool> is_unwanted_ = false;
    std::jthread thread_;
};

}  // namespace hiplab::gui
