#include "gui/state/playback/animator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hiplab::gui {

double Animator::seconds_to_spare() const {
    // A GPU could do thousands, and there would be nothing left to watch.
    constexpr double most_frames_a_second = 30;
    return std::max(0.0, 1 / most_frames_a_second - since_frame_.seconds());
}

void Animator::advance(lab::Request& request) {
    request.options.frame = lab::make_frame(request, std::exchange(dabs_, {}));
    request.options.repeat = false;
    since_frame_.restart();
    ++frames_;
}

void Animator::paint(protocol::Dab dab, bool starts_stroke) {
    const protocol::Dab from = starts_stroke ? dab : last_dab_.value_or(dab);
    last_dab_ = dab;
    if (!dabs_.empty() && dabs_.back() == dab) return;
    const int steps = 1 + static_cast<int>(2 * std::hypot(dab.x - from.x, dab.y - from.y) / dab.radius);
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        dabs_.push_back(
            {std::lerp(from.x, dab.x, share), std::lerp(from.y, dab.y, share), dab.radius, dab.value});
    }
}

}  // namespace hiplab::gui
