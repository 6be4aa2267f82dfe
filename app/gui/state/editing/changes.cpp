#include "gui/state/editing/changes.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>

#include "base/text.hpp"

namespace hiplab::gui {

std::vector<LinePair> pair_lines(std::string_view before, std::string_view after) {
    dtl::Diff<std::string_view> diff(split(before, '\n'), split(after, '\n'));
    diff.compose();
    std::vector<LinePair> pairs;
    LinePair reached;
    for (const auto& [text, step] : diff.getSes().getSequence())
        pairs.push_back({step.type != dtl::SES_ADD ? ++reached.before : 0,
                         step.type != dtl::SES_DELETE ? ++reached.after : 0});
    // Within a change, the old lines come before the new.
    const auto is_kept = [](LinePair pair) { return pair.before != 0 && pair.after != 0; };
    for (auto from = pairs.begin(); from != pairs.end();) {
        const auto to = std::find_if(from, pairs.end(), is_kept);
        std::stable_partition(from, to, [](LinePair pair) { return pair.after == 0; });
        from = std::find_if_not(to, pairs.end(), is_kept);
    }
    return pairs;
}

}  // namespace hiplab::gui
