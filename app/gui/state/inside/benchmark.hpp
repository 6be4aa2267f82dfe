// `hiplab bench` for the window: run in the background, on a runner that lasts no longer than it does.
#pragma once

#include "lab/launch/worker.hpp"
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
    explicit Benchmark(const std::function<void()>& wake) : worker_(wake) {}

    // With the request's lesson, device, knobs and picture, and its kernel if that is the learner's.
    void start(lab::Request request);
    // Keeps the points that are done.
    void stop();
    void forget();
    // Returns whether there is anything new to draw.
    bool update() { return worker_.deliver(); }
    const State& state() const { return state_; }

private:
    void run(State state);

    State state_;
    lab::Worker worker_;
};

}  // namespace hiplab::gui
