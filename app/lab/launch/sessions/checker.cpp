#include "lab/launch/sessions/checker.hpp"

namespace hiplab::lab {

void Checker::follow(const Request& launch, bool at_own_size) {
    if (!can_ask(launch, protocol::Inspection::Kind::Check)) return forget();
    const bool has_failed = answer_ && answer_->trouble;
    if (asked_.covers(launch) && asked_.request.picture == launch.picture &&
        asked_.has_own_size == at_own_size && !has_failed)
        return;
    asked_ = Check(launch, at_own_size);
    answer_.reset();
    awaited_ticket_ = launcher_.submit(asked_.request);
}

void Checker::forget() {
    cancel();
    asked_ = {};
    answer_.reset();
}

void Checker::cancel() {
    if (!is_pending()) return;
    launcher_.cancel();
    asked_ = {};
    awaited_ticket_ = 0;
}

bool Checker::update() {
    for (const Result& result : launcher_.take_results()) {
        if (result.ticket != awaited_ticket_) continue;
        Check check = asked_;
        check.accept(result);
        last_clean_ = check.is_clean() ? check.request.variant : nullptr;
        answer_ = std::make_shared<Check>(std::move(check));
        awaited_ticket_ = 0;
        return true;
    }
    return false;
}

}  // namespace hiplab::lab
