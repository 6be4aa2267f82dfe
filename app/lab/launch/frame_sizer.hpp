// Finds how large a video's frames can be on a link, if each is to come back before it is old.
#pragma once

#include <cmath>

#include "lab/launch/request.hpp"

namespace hiplab::lab {

// Whether the request is for one frame of a video, which a smaller one can stand in for.
bool is_video_frame(const Request& request);

// Used from one thread. It starts small, since one large frame can block a slow link for many seconds.
class FrameSizer {
public:
    // Keeps the picture's shape, and the share of it that a chosen grid covers.
    void fit(Request& frame) const;
    // `seconds` is how long a frame of this size was on its way, there and back.
    void observe(course::Size size, double seconds);

private:
    static constexpr double least_pixels = 16384;

    double most_pixels_ = least_pixels;
    double quickest_ = HUGE_VAL;  // What distance costs, which no smaller frame would save.
    bool was_late_ = false;
    int frames_to_hold_ = 0;
};

}  // namespace hiplab::lab
