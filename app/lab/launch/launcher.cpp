#include "lab/launch/launcher.hpp"

#include <utility>

namespace hiplab::lab {
namespace {

// Cancelling costs a new runner and a new compilation, so a launch gets this long to finish first. A GPU's
// runner is much slower to start.
double patience_seconds(const Device& device) { return device.is_gpu() || device.remote ? 3 : 1; }

constexpr std::chrono::milliseconds verdict_poll{4};

}  // namespace

Launcher::Launcher(Survey survey, std::function<void()> wake, Priority priority)
    : wake_(std::move(wake)),
      thread_(
          [this, priority](const std::stop_token& stop, Survey found) {
              lower_priority(priority);
              serve(stop, std::move(found));
          },
          std::move(survey)) {}

std::uint64_t Launcher::submit(Request request) {
    const std::scoped_lock lock(mutex_);
    if (!activity_.running && !activity_.checking) busy_.restart();
    activity_.running = true;
    waiting_ = std::move(request);
    submitted_.notify_one();
    return ++last_ticket_;
}

void Launcher::cancel() {
    const std::scoped_lock lock(mutex_);
    waiting_.reset();
    cancelled_ = true;
    submitted_.notify_one();
}

std::vector<Result> Launcher::take_results() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(results_, {});
}

Launcher::Activity Launcher::activity() const {
    const std::scoped_lock lock(mutex_);
    Activity activity = activity_;
    activity.seconds = busy_.seconds();
    return activity;
}

void Launcher::serve(const std::stop_token& stop, Survey survey) {
    Device device;
    const auto report = [this](const Result& result) {
        const std::scoped_lock lock(mutex_);
        results_.push_back(result);
    };
    const auto progress = [this](const protocol::Progress& latest) {
        const std::scoped_lock lock(mutex_);
        activity_.progress = latest;
    };
    const auto abandon = [&](double seconds) {
        const std::scoped_lock lock(mutex_);
        const bool in_kernel = activity_.progress.phase == protocol::Phase::Running;
        // A place in a queue is kept for the newer request, unless that is for another device.
        const bool is_overtaken = waiting_ && (is_wait(activity_.progress.phase)
                                                   ? waiting_->device != device
                                                   : seconds > patience_seconds(device) * (in_kernel ? 1 : 3));
        return stop.stop_requested() || cancelled_ || is_overtaken;
    };
    RunnerClient runner(std::move(survey), {report, progress, abandon});

    std::unique_lock lock(mutex_);
    while (!stop.stop_requested()) {
        const auto has_orders = [this] { return waiting_ || cancelled_; };
        runner.awaits_verdict() ? submitted_.wait_for(lock, stop, verdict_poll, has_orders)
                                : submitted_.wait(lock, stop, has_orders);
        std::optional<Request> request = std::exchange(waiting_, std::nullopt);
        const bool cancelled = std::exchange(cancelled_, false);
        const std::uint64_t ticket = last_ticket_;
        activity_.progress = {};
        if (request && !runner.awaits_verdict()) busy_.restart();
        lock.unlock();

        if (cancelled && runner.awaits_verdict()) runner.drop_runner();
        if (request) {
            device = request->device;
            runner.launch(ticket, std::move(*request));
        } else if (runner.awaits_verdict()) {
            runner.collect_verdicts(0);
        }

        lock.lock();
        activity_.running = waiting_.has_value();
        activity_.checking = runner.awaits_verdict();
        if (!results_.empty() || cancelled) wake_();
    }
}

}  // namespace hiplab::lab
