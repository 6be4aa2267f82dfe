// Takes requests through one runner, replacing it whenever it hangs, faults or dies.
#pragma once

#include <functional>

#include "base/stopwatch.hpp"
#include "lab/launch/devices/survey.hpp"
#include "lab/launch/result.hpp"
#include "lab/launch/watchdog.hpp"

namespace hiplab::lab {

// Used from one thread. Every request that it is given is reported, the last time with `awaits_verdict` false.
class RunnerClient {
public:
    struct Hooks {
        std::function<void(const Result&)> report;
        std::function<void(const protocol::Progress&)> progress;
        // Asked often during a launch, with the seconds that it has taken, less any waiting. True cancels it.
        std::function<bool(double)> abandon;
    };

    RunnerClient(Survey survey, Hooks hooks) : survey_(std::move(survey)), hooks_(std::move(hooks)) {}

    // Returns when the kernel has run. Its verdict may come later.
    void launch(std::uint64_t ticket, Request request);
    bool awaits_verdict() const { return !unjudged_.empty(); }
    // Takes in any verdict that comes within the time.
    void collect_verdicts(double seconds);
    // Gives up on the verdicts that are still to come.
    void drop_runner();

private:
    void attempt(Result& result);
    // Returns whether the runner was running already.
    bool connect(const Device& device);
    const media::Picture& scaled_picture(const Request& request);
    void await_run(Result& result, Watchdog& watchdog);
    void accept(protocol::Ran ran, Result& result);
    void accept(const protocol::Judged& judged);
    void hold_for_verdict(Result result);
    void settle(Result result) const;

    Survey survey_;
    Hooks hooks_;
    std::unique_ptr<RunnerLink> link_;
    Device device_;  // As its runner has described it.
    // What the runner holds.
    std::optional<protocol::Problem> problem_;
    std::vector<protocol::Preview> input_previews_;
    std::map<std::uint64_t, Result> unjudged_;  // By ticket.
    Stopwatch waiting_for_verdict_;
    bool verdicts_are_prompt_ = true;
    media::Picture original_, scaled_;
};

// For callers that wait: one request, one final result.
class BlockingSession {
public:
    // `abandon` is asked often, and true cancels the request.
    explicit BlockingSession(Survey survey, std::function<bool()> abandon = [] { return false; });

    // `on_slow_verdict` is called once if the kernel has run and the serial loop takes more than a few seconds.
    Result run(const Request& request, const std::function<void(const Result&)>& on_slow_verdict = {});

private:
    std::function<bool()> abandon_;
    std::function<void(const protocol::Progress&)> on_wait_;
    Result latest_;
    std::uint64_t ticket_ = 0;
    RunnerClient operator_;
};

}  // namespace hiplab::lab
