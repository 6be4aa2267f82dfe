// `hiplab bench` for the window: run in the background, on a runner that lasts no longer than it does.
#pragma once

#include "gui/state/assistant.hpp"
#include "lab/measure/benchmark.hpp"

namespace hiplab::gui {

class Benchmark {
public:
    struct State {
        std::optional<lab::Benchmark> bench;  // It fills in point by point.
        bool is_running = false;
        std::string failure;

        bool is_blank() const { return !bench && failure.empty(); }
    };

    // `wake` is called, on another thread, whenever `update` has something to take.
    explicit Benchmark(const std::function<void()>& wake) : wake_(wake), assistant_(wake) {}
    ~Benchmark() { stop(); }

    // With the request's lesson, device, knobs and picture, and its kernel if that is the learner's.
    void start(lab::Request request);
    // Keeps the points that are done.
    void stop();
    void forget();
    // Returns whether there is anything new to draw.
    bool update();
    const State& state() const { return state_; }

private:
    // One for each run, so that a run that was stopped cannot speak for the next.
    struct Mailbox {
        std::mutex mutex;
        std::optional<State> news;
        std::atomic<bool> is_unwanted = false;
    };

    void run(State state, Mailbox& mailbox) const;

    std::function<void()> wake_;
    State state_;
    std::shared_ptr<Mailbox> mailbox_;
    Assistant assistant_;
};

}  // namespace hiplab::gui
