// What the CPU engine has found out about the launch on screen. Each answer is asked for only once a panel
// wants it, from a runner of its own, so that looking inside a launch never holds one up.
#pragma once

#include <list>

#include "gui/state/inside/benchmark.hpp"
#include "lab/launch/sessions/launcher.hpp"
#include "lab/measure/sweep.hpp"

namespace hiplab::gui {

// Null if there is no result yet, or it has no such answer.
template <class Answer>
const Answer* insight_of(const lab::Result* result) {
    return result != nullptr ? result->insight_as<Answer>() : nullptr;
}

class Insights {
public:
    explicit Insights(const std::function<void()>& wake) : launcher_({}, wake), wake_(wake), benchmark_(wake) {}

    // Forgets all answers, and asks for this launch's estimate.
    void follow(const lab::Request& launched);
    // Stops what is being worked out, which may be a kernel that never ends.
    void cancel();
    // Returns whether there is anything new to draw.
    bool update();

    // A library's launches cannot be looked inside, and a whole program's only be counted.
    bool can_answer(protocol::Inspection::Kind kind) const;
    // Null until the answer comes. A result without an insight says why there is none.
    const lab::Result* ask(const protocol::Inspection& inspection);
    template <class Answer>
    const Answer* ask_for(const protocol::Inspection& inspection) {
        return insight_of<Answer>(ask(inspection));
    }
    struct Counts {
        const protocol::Profile* profile = nullptr;  // A sample's, until the exact ones come.
        bool is_final = false;
    };
    Counts counts();
    // The answer to a Demand. While the next is on its way, the last one of this lesson stays, so that it does
    // not flicker.
    const lab::Result* estimated() const { return estimated_ ? &*estimated_ : nullptr; }
    bool is_estimating() const { return estimating_; }
    const lab::Request& subject() const { return subject_; }
    // Of the launch that the views look inside, which may be one of several.
    protocol::Dim3 grid() const { return focus_.grid; }
    protocol::Dim3 block() const { return focus_.block; }
    // "launch 2 of 3, blur_down", or empty if there is only one.
    const std::string& describe_focus() const { return focus_name_; }

    bool can_sweep() const;
    // The sweep stays until another is started, so that its points can be tried one by one.
    void start_sweep(lab::Sweep::Over over);
    void stop_sweep();
    const lab::Sweep* sweep() const { return sweep_ ? &*sweep_ : nullptr; }
    bool is_sweeping() const { return sweeping_ || benchmark_.state().is_running; }
    // It counts as a sweep, and `stop_sweep` ends it.
    void start_benchmark();
    const Benchmark::State& benchmark() const { return benchmark_.state(); }

    struct Pinned {
        lab::Result launch;
        protocol::Profile profile;
    };
    std::optional<Pinned> pinned;

private:
    struct Query {
        protocol::Inspection inspection;
        std::uint64_t ticket = 0;
        std::optional<lab::Result> answer;
    };

    void find_focus();
    void accept(lab::Result result);

    lab::Launcher launcher_;
    std::function<void()> wake_;
    lab::Request subject_;
    protocol::Pass focus_;
    std::string focus_name_;
    std::list<Query> queries_;  // The most recently wanted first.
    std::optional<lab::Result> estimated_;
    bool estimating_ = false;
    std::optional<lab::Sweep> sweep_;
    bool sweeping_ = false;
    std::uint64_t awaited_ticket_ = 0, sweep_ticket_ = 0;
    Benchmark benchmark_;
};

}  // namespace hiplab::gui
