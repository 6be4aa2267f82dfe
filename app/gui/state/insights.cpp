#include "gui/state/insights.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/units.hpp"

namespace hiplab::gui {
namespace {

using Kind = protocol::Inspection::Kind;

constexpr std::size_t kept_answers = 12;

}  // namespace

void Insights::follow(const lab::Request& launched) {
    if (launched.lesson != subject_.lesson) {
        estimated_.reset();
        pinned.reset();
        sweep_.reset();
        sweeping_ = false;
        benchmark_.forget();
    }
    subject_ = launched;
    find_focus();
    estimating_ = true;
    sweep_ticket_ = 0;
    awaited_ticket_ = launcher_.submit(lab::inspection_of(subject_, {Kind::Demand}));
    questions_ = {{{Kind::Demand}, awaited_ticket_}};
}

void Insights::find_focus() {
    const lab::Plan plan = lab::make_plan(subject_);
    focus_ = {.grid = plan.grid, .block = subject_.block};
    focus_name_.clear();
    if (!subject_.variant->has_shape()) return;
    try {
        const auto call = std::get<protocol::KernelCall>(lab::make_call(subject_, plan));
        focus_ = call.passes[call.focus];
        if (plan.launches > 1)
            focus_name_ = fmt::format("launch {} of {}, {}", call.focus + 1, format_count(plan.launches),
                                      focus_.kernel.name);
    } catch (const InputError&) {
        // The launch itself reports an expression that gives no number.
    }
}

bool Insights::can_answer(Kind kind) const {
    if (!subject_.lesson || subject_.variant->is_library) return false;
    return !subject_.variant->is_program || kind == Kind::Demand || kind == Kind::Sample || kind == Kind::Count;
}

bool Insights::can_sweep() const {
    return subject_.lesson && !(subject_.variant->is_program && subject_.lesson->variants.front()->is_program);
}

void Insights::cancel() {
    stop_sweep();
    launcher_.cancel();
    estimating_ = false;
    awaited_ticket_ = 0;
    std::erase_if(questions_, [](const Question& question) { return !question.answer; });
}

const lab::Result* Insights::ask(const protocol::Inspection& inspection) {
    if (!can_answer(inspection.kind)) return nullptr;
    auto question = std::ranges::find(questions_, inspection, &Question::inspection);
    if (question == questions_.end()) {
        question = questions_.insert(questions_.begin(), {inspection});
        wake_();
    }
    questions_.splice(questions_.begin(), questions_, question);
    return question->answer ? &*question->answer : nullptr;
}

const protocol::Profile* Insights::profile() {
    const auto* sample = ask_for<protocol::Profile>({Kind::Sample});
    const auto* exact =
        sample != nullptr && !sample->is_exact() ? ask_for<protocol::Profile>({Kind::Count}) : nullptr;
    return exact != nullptr ? exact : sample;
}

void Insights::accept(lab::Result result) {
    if (result.awaits_verdict) return;
    if (result.ticket == awaited_ticket_) awaited_ticket_ = 0;
    if (result.ticket == sweep_ticket_ && sweeping_) return sweep_.value().accept(result);
    const auto question = std::ranges::find(questions_, result.ticket, &Question::ticket);
    const bool is_current = question != questions_.end();
    const bool is_demand = result.request.options.inspection == protocol::Inspection{Kind::Demand};
    // During a drag, an estimate of settings just left is better than one of where the drag began.
    if (is_demand && result.request.lesson == subject_.lesson &&
        (is_current || (estimating_ && result.estimate)))
        estimated_ = result;
    if (is_demand && is_current) estimating_ = false;
    if (is_current) question->answer = std::move(result);
}

bool Insights::update() {
    std::vector<lab::Result> results = launcher_.take_results();
    for (lab::Result& result : results) accept(std::move(result));
    while (questions_.size() > kept_answers && !estimating_) questions_.pop_back();
    const bool has_news = benchmark_.update() || !results.empty();
    if (awaited_ticket_ != 0) return has_news;

    if (const auto question = std::ranges::find(questions_, 0U, &Question::ticket);
        question != questions_.end()) {
        awaited_ticket_ = question->ticket =
            launcher_.submit(lab::inspection_of(subject_, question->inspection));
    } else if (sweeping_) {
        const std::optional<lab::Request> next = sweep_.value().next();
        sweeping_ = next.has_value();
        if (next) awaited_ticket_ = sweep_ticket_ = launcher_.submit(*next);
    }
    return has_news;
}

void Insights::start_sweep(lab::Sweep::Over over) {
    if (!can_sweep()) return;
    stop_sweep();
    sweep_.emplace(subject_, over);
    sweeping_ = true;
    wake_();
}

void Insights::start_benchmark() {
    if (!can_sweep()) return;
    stop_sweep();
    benchmark_.start(subject_);
}

void Insights::stop_sweep() {
    benchmark_.stop();
    if (sweep_ticket_ != 0 && awaited_ticket_ == sweep_ticket_) awaited_ticket_ = 0;
    sweep_ticket_ = 0;
    sweeping_ = false;
}

}  // namespace hiplab::gui
