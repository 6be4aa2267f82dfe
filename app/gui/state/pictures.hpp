// Brings pictures in from the chosen source without making the window wait.
#pragma once

#include <deque>
#include <future>

#include "base/stopwatch.hpp"
#include "gui/gui.hpp"
#include "media/live_feed.hpp"

namespace hiplab::gui {

class Pictures {
public:
    struct Arrival {
        media::Picture picture;
        bool is_first = false;  // Of its source.
    };

    Pictures(Source shown, std::function<void()> wake) : source_(std::move(shown)), wake_(std::move(wake)) {}

    // The present source stays until the new one has given a picture, so a bad file costs nothing.
    void open(Source source);
    // Throws what opening or playing the source threw.
    std::optional<Arrival> take(bool wants_frame, course::Size size);

    const Source& source() const { return source_; }
    bool is_opening() const { return wanted_.has_value(); }
    bool is_moving() const { return feed_ != nullptr; }
    bool is_playing() const { return feed_ && !paused_; }
    void set_paused(bool paused);

    void count_shown_frame();
    // Of frames that went through the kernel, over the last second or so. 0 until there are two.
    double frame_rate() const;

private:
    std::optional<media::Picture> take_first();

    Source source_;
    std::function<void()> wake_;
    std::unique_ptr<media::LiveFeed> feed_;
    bool paused_ = false;

    std::optional<Source> wanted_;
    std::unique_ptr<media::LiveFeed> wanted_feed_;
    std::string loading_path_;
    std::future<media::Picture> loading_;
    std::jthread loader_;

    Stopwatch clock_;
    std::deque<double> shown_times_;
};

}  // namespace hiplab::gui
