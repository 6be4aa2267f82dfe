#include "lab/launch/sessions/launcher.hpp"

#include <utility>

namespace hiplab::lab {
namespace {

// Cancelling costs a new runner and a new compilation, so a launch gets this long to finish first. A GPU's
// runner is much slower to start.
double patience_seconds(const Device& device) { return device.is_gpu() || device.remote ? 3 : 1; }

constexpr double verdict_poll_seconds = 0.002;

}  // namespace

Launcher::Launcher(Survey survey, std::function<void()> wake, Priority priority)
    : wake_(std::move(wake)),
      runner_(std::move(survey), {.report =
                                      [this](const Result& result) {
                                          const std::scoped_lock lock(mutex_);
                                          results_.push_back(result);
                                      },
                                  .progress =
                                      [this](const protocol::Progress& latest) {
                                          const std::scoped_lock lock(mutex_);
                                          activity_.progress = latest;
                                      },
                                  .abandon = [this](double seconds) { return should_abandon(seconds); }}),
      worker_(wake_, priority) {}

Launcher::~Launcher() { cancel(); }

std::uint64_t Launcher::submit(Request request) {
    const std::scoped_lock lock(mutex_);
    if (!activity_.running && !activity_.checking) busy_.restart();
    activity_.running = true;
    waiting_for_ = request.device;
    worker_.start([this, ticket = ++last_ticket_, request = std::move(request)] { launch(ticket, request); });
    return last_ticket_;
}

void Launcher::cancel() {
    const std::scoped_lock lock(mutex_);
    waiting_for_.reset();
    cancelled_up_to_ = last_ticket_;
    worker_.start([this] {
        if (runner_.awaits_verdict()) runner_.drop_runner();
        report_idleness();
    });
}

std::vector<Result> Launcher::take_results() {
    worker_.deliver();  // Anything that a job has thrown.
    const std::scoped_lock lock(mutex_);
    return std::exchange(results_, {});
}

Launcher::Activity Launcher::activity() const {
    const std::scoped_lock lock(mutex_);
    Activity activity = activity_;
    activity.seconds = busy_.seconds();
    return activity;
}

void Launcher::launch(std::uint64_t ticket, const Request& request) {
    std::unique_lock lock(mutex_);
    if (ticket != last_ticket_ || ticket <= cancelled_up_to_) return;
    const bool follows_cancel = running_ticket_ <= cancelled_up_to_;
    waiting_for_.reset();
    activity_.progress = {};
    if (!runner_.awaits_verdict()) busy_.restart();
    lock.unlock();

    if (follows_cancel && runner_.awaits_verdict()) runner_.drop_runner();
    running_ticket_ = ticket;
    device_ = request.device;
    runner_.launch(ticket, request);
    for (report_idleness(); runner_.awaits_verdict() && !worker_.is_unwanted(); report_idleness())
        runner_.collect_verdicts(verdict_poll_seconds);
}

bool Launcher::should_abandon(double seconds) const {
    const std::scoped_lock lock(mutex_);
    if (!worker_.is_unwanted()) return false;
    if (!waiting_for_ || running_ticket_ <= cancelled_up_to_) return true;
    // A place in a queue is kept for the newer request, unless that is for another device.
    const protocol::Phase phase = activity_.progress.phase;
    return is_wait(phase) ? *waiting_for_ != device_
                          : seconds > patience_seconds(device_) * (phase == protocol::Phase::Running ? 1 : 3);
}

void Launcher::report_idleness() {
    const std::scoped_lock lock(mutex_);
    activity_ = {.running = waiting_for_.has_value(), .checking = runner_.awaits_verdict()};
    if (!results_.empty()) wake_();
}

}  // namespace hiplab::lab
