#include "media/live_feed.hpp"

#include <utility>

namespace hiplab::media {

LiveFeed::LiveFeed(std::unique_ptr<FrameSource> source, std::function<void()> wake)
    : source_(std::move(source)), wake_(std::move(wake)), thread_([this](const std::stop_token& stop) {
          try {
              play(stop);
          } catch (const std::exception& error) {
              const std::scoped_lock lock(mutex_);
              failure_ = error.what();
              wake_();
          }
      }) {}

LiveFeed::~LiveFeed() {
    thread_.request_stop();
    source_->interrupt();
}

std::optional<Picture> LiveFeed::take_frame() {
    const std::scoped_lock lock(mutex_);
    changed_.notify_one();
    return std::exchange(frame_, std::nullopt);
}

std::string LiveFeed::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

void LiveFeed::set_paused(bool paused) {
    const std::scoped_lock lock(mutex_);
    paused_ = paused;
    frame_.reset();
    changed_.notify_one();
}

void LiveFeed::wish_size(std::uint32_t width, std::uint32_t height) {
    const std::scoped_lock lock(mutex_);
    width_ = width;
    height_ = height;
}

void LiveFeed::play(const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    using Pace = FrameSource::Pace;
    Clock::time_point due = Clock::now();
    std::unique_lock lock(mutex_);
    while (true) {
        if (source_->pace != Pace::Own) {
            changed_.wait_until(lock, stop, due, [] { return false; });
            changed_.wait(lock, stop, [&] { return !paused_ && !(source_->pace == Pace::OnDemand && frame_); });
        }
        if (stop.stop_requested()) return;
        const std::uint32_t width = width_, height = height_;
        lock.unlock();
        Picture frame = source_->next(width, height);
        lock.lock();
        const auto interval =
            std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / source_->frame_rate));
        due = std::max(due + interval, Clock::now());
        if (paused_) continue;
        frame_ = std::move(frame);
        wake_();
    }
}

}  // namespace hiplab::media
