#include "lab/launch/frame_sizer.hpp"

#include <algorithm>
#include <utility>

namespace hiplab::lab {
namespace {

// What a frame's size may add to its time. The band is wider than one step, so that the size settles.
constexpr double early_seconds = 0.05, aim_seconds = 0.1, late_seconds = 0.15;
// One late frame may be a hiccup, unless it is this late.
constexpr double very_late_seconds = 0.5;
constexpr int frames_between_tries = 20;

double pixels_of(course::Size size) { return static_cast<double>(size.width * size.height); }

}  // namespace

bool is_video_frame(const Request& request) {
    const protocol::LaunchOptions& options = request.options;
    return request.lesson->takes_picture() && options.previews && !options.repeat && !options.frame;
}

void FrameSizer::fit(Request& frame) const {
    // Each step halves the pixels.
    const double steps = std::ceil(std::log2(pixels_of(frame.size) / most_pixels_));
    if (steps <= 0) return;
    const auto shrink = [&](std::uint64_t side) {
        return static_cast<std::uint64_t>(std::ceil(static_cast<double>(side) * std::exp2(-steps / 2)));
    };
    const protocol::Dim3 before = make_plan(frame).automatic_grid;
    frame.size = {shrink(frame.size.width), shrink(frame.size.height)};
    if (!frame.grid) return;
    const protocol::Dim3 after = make_plan(frame).automatic_grid;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // Rounding down leaves a grid that is too small too small.
        auto& blocks = (*frame.grid)[axis];
        blocks = std::max(1U, static_cast<std::uint32_t>(std::uint64_t{blocks} * after[axis] / before[axis]));
    }
}

void FrameSizer::observe(course::Size size, double seconds) {
    quickest_ = std::min(quickest_, seconds);
    const double added = seconds - quickest_;
    const bool was_late = std::exchange(was_late_, added > late_seconds);
    frames_to_hold_ = std::max(0, frames_to_hold_ - 1);
    if (added > (was_late ? late_seconds : very_late_seconds)) {
        most_pixels_ = std::max(least_pixels, pixels_of(size) * aim_seconds / added);
        frames_to_hold_ = frames_between_tries;
        was_late_ = false;
    } else if (added < early_seconds && frames_to_hold_ == 0) {
        most_pixels_ = std::max(most_pixels_, 2 * pixels_of(size));
    }
}

}  // namespace hiplab::lab
