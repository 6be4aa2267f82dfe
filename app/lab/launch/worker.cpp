#include "lab/launch/worker.hpp"

#include <exception>
#include <utility>

namespace hiplab::lab {

void Worker::start(Task job) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(job);
    is_wanted_ = false;
    news_.clear();
    if (waiting_ && !thread_.joinable())
        thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    started_.notify_one();
}

bool Worker::deliver() {
    std::unique_lock lock(mutex_);
    const std::vector<Task> news = std::exchange(news_, {});
    lock.unlock();
    for (const Task& task : news) task();
    return !news.empty();
}

bool Worker::is_busy() const {
    const std::scoped_lock lock(mutex_);
    return waiting_ || is_wanted_ || !news_.empty();
}

bool Worker::is_unwanted() const {
    const std::scoped_lock lock(mutex_);
    return !is_wanted_;
}

void Worker::post(Task news) {
    const std::scoped_lock lock(mutex_);
    if (!is_wanted_) return;
    news_.push_back(std::move(news));
    wake_();
}

void Worker::serve(const std::stop_token& stop) {
    lower_priority(priority_);
    const std::stop_callback on_stop(stop, [this] { cancel(); });
    std::unique_lock lock(mutex_);
    while (started_.wait(lock, stop, [this] { return waiting_ != nullptr; }) && !stop.stop_requested()) {
        Task job = std::exchange(waiting_, nullptr);
        is_wanted_ = true;
        lock.unlock();
        try {
            std::exchange(job, nullptr)();
        } catch (...) {
            post([error = std::current_exception()] { std::rethrow_exception(error); });
        }
        lock.lock();
        if (std::exchange(is_wanted_, false)) wake_();
    }
}

}  // namespace hiplab::lab
