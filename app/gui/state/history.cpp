#include "gui/state/history.hpp"

#include <utility>

namespace hiplab::gui {
namespace {

constexpr std::size_t kept_entries = 100;

lab::Result without_data(lab::Result result) {
    result.request.picture = {};
    result.inputs = result.outputs = result.expected = {};
    result.printed = std::string();
    return result;
}

}  // namespace

void History::add(const lab::Result& result) {
    if (entries_.size() == kept_entries) entries_.pop_back();
    entries_.push_front({++added_, without_data(result)});
}

void History::update(const lab::Result& result) {
    for (Entry& entry : entries_) {
        if (entry.result.ticket == result.ticket)
            entry.result.estimate = std::exchange(entry.result, without_data(result)).estimate;
    }
}

void History::set_estimate(std::uint64_t ticket, const std::optional<estimate::Estimate>& estimate) {
    for (Entry& entry : entries_) {
        if (entry.result.ticket == ticket) entry.result.estimate = estimate;
    }
}

}  // namespace hiplab::gui
