// Plays a frame source on a thread of its own and keeps only the newest frame, so that a slow reader never
// lags.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "media/frames.hpp"

namespace hiplab::media {

class LiveFeed {
public:
    // `wake` is called, on the feed's thread, whenever there is a frame or a failure to take.
    LiveFeed(std::unique_ptr<FrameSource> source, std::function<void()> wake);
    ~LiveFeed();

    std::optional<Picture> take_frame();
    // Why the feed has stopped, or nothing.
    std::string failure() const;
    void set_paused(bool paused);
    // See FrameSource::next.
    void wish_size(std::uint32_t width, std::uint32_t height);

private:
    void play(const std::stop_token& stop);

    std::unique_ptr<FrameSource> source_;
    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Picture> frame_;
    std::string failure_;
    bool paused_ = false;
    std::uint32_t width_ = 0, height_ = 0;
    std::jthread thread_;
};

}  // namespace hiplab::media
