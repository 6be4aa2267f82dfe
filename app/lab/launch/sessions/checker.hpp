// Checks the kernel on screen, in a runner of its own so that no launch need wait for it.
#pragma once

#include "lab/launch/sessions/launcher.hpp"
#include "lab/launch/sessions/policy.hpp"

namespace hiplab::lab {

class Checker {
public:
    explicit Checker(const std::function<void()>& wake) : launcher_({}, wake) {}

    // Asks only if the last check does not cover this launch.
    void follow(const Request& launch, bool at_own_size);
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
    Launcher launcher_;
    Check asked_;
    std::uint64_t awaited_ticket_ = 0;
    std::shared_ptr<const Check> answer_;
    std::shared_ptr<const course::Variant> last_clean_;
};

}  // namespace hiplab::lab
