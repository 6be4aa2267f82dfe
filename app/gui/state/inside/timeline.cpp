#include "gui/state/inside/timeline.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace hiplab::gui {

bool is_on_host(protocol::Activity::Kind kind) { return !estimate::engine_of(kind); }

Timeline::Timeline(const std::vector<estimate::ProgramStep>& steps) : places(steps.size()) {
    const auto stream_of = [](const protocol::Activity& activity) {
        return is_on_host(activity.kind) ? std::nullopt : std::optional(activity.stream);
    };
    std::set<std::optional<std::uint32_t>> used;
    for (const estimate::ProgramStep& step : steps) used.insert(stream_of(step.activity));
    rows.assign(used.begin(), used.end());

    const auto start_of = [&](std::size_t index) { return steps[index].start_ms; };
    std::vector<std::size_t> order(steps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, start_of);
    std::multimap<double, std::size_t> under_way;  // When each ends, and its column.
    std::vector<std::size_t> free_from(rows.size());
    std::size_t after_ended = 0;
    for (const std::size_t index : order) {
        for (; !under_way.empty() && under_way.begin()->first <= start_of(index);
             under_way.erase(under_way.begin()))
            after_ended = std::max(after_ended, under_way.begin()->second + 1);
        Place& place = places[index];
        place.row = static_cast<std::size_t>(std::ranges::lower_bound(rows, stream_of(steps[index].activity)) -
                                             rows.begin());
        place.column = std::max(after_ended, free_from[place.row]);
        free_from[place.row] = place.column + 1;
        columns = std::max(columns, place.column + 1);
        under_way.emplace(steps[index].end_ms, place.column);
    }
}

}  // namespace hiplab::gui
