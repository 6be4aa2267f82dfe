#include "gui/state/inside/benchmark.hpp"

namespace hiplab::gui {

void Benchmark::start(lab::Request request) {
    forget();
    try {
        if (request.variant->flaw || !request.variant->has_buffers())
            request.choose_variant(request.lesson->variants.front());
        request.size = lab::bench_size(request);
        state_ = {lab::Benchmark(request), true};
    } catch (const std::exception& error) {
        state_.failure = error.what();
        return;
    }
    worker_.start([this, state = state_] { run(state); });
}

void Benchmark::run(State state) {
    const auto post = [&] { worker_.post([this, state] { state_ = state; }); };
    try {
        // It lasts only as long as this run, since its runner holds gigabytes.
        lab::BlockingSession session({}, [&] { return worker_.is_unwanted(); });
        lab::Benchmark& bench = state.bench.value();
        bench.ceiling = lab::find_ceiling(session, bench.sweep.points.front().request);
        for (auto next = bench.next(); next && !worker_.is_unwanted(); next = bench.next()) {
            post();
            bench.sweep.accept(session.run(*next));
        }
    } catch (const std::exception& error) {
        state.failure = error.what();
    }
    state.is_running = false;
    post();
}

void Benchmark::stop() {
    worker_.cancel();
    state_.is_running = false;
}

void Benchmark::forget() {
    stop();
    state_ = {};
}

}  // namespace hiplab::gui
