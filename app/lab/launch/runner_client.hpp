// Takes requests through one runner, replacing it whenever it hangs, faults or dies.
#pragma once

#include <functional>

#include "base/stopwatch.hpp"
#include "lab/launch/devices/survey.hpp"
#include "lab/launch/devices/watchdog.hpp"
#include "lab/launch/frame_sizer.hpp"
#include "lab/launch/result.hpp"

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
    // Those that the survey left running.
    void drop_spare_runners() { survey_.reports.clear(); }

    // These three are for an executor.
    // The request's buffers and loop. It also gives the result the previews of the pictures among them.
    protocol::Problem prepare_problem(Result& result);
    // Returns when the runner has made the call.
    void run(const protocol::Problem& problem, const protocol::Call& call, Result& result);
    bool is_abandoned(double seconds) const { return hooks_.abandon(seconds); }

private:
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
    FrameSizer frame_sizer_;  // For the link to `sized_for_`.
    std::weak_ptr<RemoteHost> sized_for_;
};

}  // namespace hiplab::lab
