#include "gui/state/benchmark.hpp"

#include <utility>

namespace hiplab::gui {

void Benchmark::start(lab::Request request) {
    forget();
    try {
        if (request.variant->flaw || request.variant->is_program)
            request.choose_variant(request.lesson->variants.front());
        request.size = lab::bench_size(request);
        state_ = {lab::Benchmark(request), true};
    } catch (const std::exception& error) {
        state_.failure = error.what();
        return;
    }
    mailbox_ = std::make_shared<Mailbox>();
    assistant_.ask<void>([this, state = state_, mailbox = mailbox_](lab::Workshop&) { run(state, *mailbox); });
}

void Benchmark::run(State state, Mailbox& mailbox) const {
    const auto post = [&] {
        const std::scoped_lock lock(mailbox.mutex);
        mailbox.news = state;
        wake_();
    };
    try {
        // Not the workshop's, which would keep its gigabytes afterwards.
        lab::BlockingSession session({}, [&] { return mailbox.is_unwanted.load(); });
        lab::Benchmark& bench = state.bench.value();
        bench.ceiling = lab::find_ceiling(session, bench.sweep.points.front().request);
        for (auto next = bench.next(); next && !mailbox.is_unwanted; next = bench.next()) {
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
    if (mailbox_) std::exchange(mailbox_, nullptr)->is_unwanted = true;
    state_.is_running = false;
}

void Benchmark::forget() {
    stop();
    state_ = {};
}

bool Benchmark::update() {
    if (!mailbox_) return false;
    const std::scoped_lock lock(mailbox_->mutex);
    if (!mailbox_->news) return false;
    state_ = *std::exchange(mailbox_->news, std::nullopt);
    return true;
}

}  // namespace hiplab::gui
