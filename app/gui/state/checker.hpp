// Checks the kernel on screen at its lesson's small size, in a runner of its own so that no launch waits for
// it.
#pragma once

#include "lab/launch/launcher.hpp"

namespace hiplab::gui {

struct Check {
    lab::Request request;  // At the small size, unless it `has_own_size`.
    std::vector<protocol::Finding> findings, notes;
    std::optional<lab::Trouble> trouble;
    bool has_own_size = false;  // The launch's, with its grid.

    bool is_clean() const { return findings.empty() && !trouble; }
    // False if the kernel was never run, because it did not compile or was refused.
    bool has_run() const;
    // Why it says nothing of the kernel, or empty.
    std::string excuse() const;
    // Whether it is of this launch's kernel, block and knobs. At the small size, its size and grid make no
    // difference.
    bool covers(const lab::Request& launch) const;
    // Puts its findings first among the launch's, so that the launch is no longer correct. Doing so again
    // changes nothing.
    void add_to(lab::Result& launch) const;
};

class Checker {
public:
    explicit Checker(const std::function<void()>& wake) : launcher_({}, wake) {}

    // Asks only if the last check does not cover this launch.
    void follow(const lab::Request& launch, bool at_own_size = false);
    void forget();
    // Gives up a check that is still running.
    void cancel();
    // Returns whether the answer has just come.
    bool update();

    // Null until it comes.
    const std::shared_ptr<const Check>& answer() const { return answer_; }
    bool is_pending() const { return awaited_ticket_ != 0; }
    // While the answer is pending: this very text has not yet been found clean, with any block.
    bool is_in_doubt() const { return is_pending() && asked_.request.variant != last_clean_; }

private:
    lab::Launcher launcher_;
    Check asked_;
    std::uint64_t awaited_ticket_ = 0;
    std::shared_ptr<const Check> answer_;
    std::shared_ptr<const course::Variant> last_clean_;
};

}  // namespace hiplab::gui
