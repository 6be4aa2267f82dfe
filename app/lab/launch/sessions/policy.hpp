// What is checked and how, what is kept from a GPU, what is counted in full, and which times are shown.
// Every session goes by these, and no front end decides any of it.
#pragma once

#include "lab/launch/executors/executor.hpp"

namespace hiplab::lab {

// Whether it is the learner's own code, or is broken on purpose in a way that can hang or fault a GPU.
bool may_harm(const Request& request);

// What the checker made of a launch.
struct Check {
    Check() = default;
    // One that is still to be run. It is at the lesson's small size, unless it is `at_own_size`.
    Check(const Request& launch, bool at_own_size);
    // Takes the result of running `request`.
    void accept(const Result& result);

    Request request;
    bool has_own_size = false;  // The launch's, with its grid.
    std::vector<protocol::Finding> findings, notes;
    std::optional<Trouble> trouble;
    bool has_report = false;  // The checker got as far as making one, so its findings are its own.

    bool is_clean() const { return findings.empty() && !trouble; }
    // False if the kernel was never run, because it did not compile or was refused.
    bool has_run() const;
    // Whether it is of this launch's kernel, block and knobs. At the small size, nothing else matters.
    bool covers(const Request& launch) const;
    // A GPU may be driving the desktop, and a kernel that hangs or faults can take that with it.
    bool keeps_back(const Request& launch) const { return launch.device.is_gpu() && !is_clean(); }
    // Puts its findings first among the launch's, so that the launch is no longer correct. Doing so again
    // changes nothing.
    void add_to(Result& launch) const;
};

// How long the caller can wait for exact counts: a moment, or up to the request's time limit.
enum class Patience : std::uint8_t { Moment, TimeLimit };
// Counting starts with a sample. This is whether to go on and count every block.
bool is_worth_counting_in_full(const Request& request, const protocol::Profile& sample, Patience patience);

// The CPU engine ranks launches backwards, and a program is not timed. Their times are estimated instead.
bool is_measured(const Request& request);
// The request that gives those times.
Request for_times(const Request& request);

struct Times {
    double upload_ms = 0, kernel_ms = 0, download_ms = 0;
    bool is_estimated = false;

    double total_ms() const { return upload_ms + kernel_ms + download_ms; }
};
// Nothing if the kind that is due is not in the result.
std::optional<Times> times_of(const Result& result);

}  // namespace hiplab::lab
