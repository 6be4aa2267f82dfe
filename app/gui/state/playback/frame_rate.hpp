// How many frames a second reach the screen.
#pragma once

#include <deque>

#include "base/stopwatch.hpp"

namespace hiplab::gui {

class FrameRate {
public:
    void count() {
        times_.push_back(clock_.seconds());
        while (times_.size() > 2 && times_.back() - times_[1] > 1) times_.pop_front();
    }
    void clear() { times_.clear(); }

    // Over the last second or so. 0 until there are two frames.
    double per_second() const {
        return times_.size() < 2 ? 0
                                 : static_cast<double>(times_.size() - 1) / (times_.back() - times_.front());
    }
    // Whether the last frame came within this time.
    bool is_newer_than(double seconds) const {
        return !times_.empty() && clock_.seconds() - times_.back() < seconds;
    }

private:
    Stopwatch clock_;
    std::deque<double> times_;
};

}  // namespace hiplab::gui
