#include "gui/state/history.hpp"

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
        if (entry.result.ticket == result.ticket) entry.result = without_data(result);
    }
}

const lab::Result* History::latest(const lab::Request& request, const course::Variant& variant) const {
    for (const Entry& entry : entries_) {
        const lab::Request& past = entry.result.request;
        if (past.variant->id == variant.id && past.size == request.size && past.device == request.device)
            return &entry.result;
    }
    return nullptr;
}

}  // namespace hiplab::gui
