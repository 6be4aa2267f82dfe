#include "base/os/file_watch.hpp"

#include <sys/inotify.h>

#include <array>
#include <cmath>
#include <utility>

namespace hiplab {
namespace {

// An editor saves in several steps, and the file is read only when they have been over for this long.
constexpr double quiet_seconds = 0.06;
constexpr std::uint32_t watched_events = IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_DELETE | IN_ONLYDIR;

}  // namespace

FileWatch::FileWatch(std::function<void()> wake)
    : wake_(std::move(wake)), events_(inotify_init1(IN_CLOEXEC)), thread_([this] { listen(); }) {}

FileWatch::~FileWatch() { stop_.raise(); }

void FileWatch::add(const std::filesystem::path& file) {
    if (files_.insert(file).second) arm(file);
}

void FileWatch::add_folder(const std::filesystem::path& folder) {
    const std::scoped_lock lock(mutex_);
    const int watch = inotify_add_watch(events_.get(), folder.c_str(), watched_events);
    if (watch >= 0) names_.emplace(watch, "");
}

// Editors replace a file rather than write to it, so it is the folder that is watched: the nearest that exists.
void FileWatch::arm(const std::filesystem::path& file) {
    const std::scoped_lock lock(mutex_);
    for (std::filesystem::path name = file; name.has_relative_path(); name = name.parent_path()) {
        const int watch = inotify_add_watch(events_.get(), name.parent_path().c_str(), watched_events);
        if (watch >= 0) return void(names_.emplace(watch, name.filename()));
    }
}

bool FileWatch::take_news() {
    if (const std::scoped_lock lock(mutex_); !std::exchange(has_news_, false)) return false;
    for (const std::filesystem::path& file : files_) arm(file);
    return true;
}

void FileWatch::listen() {
    alignas(inotify_event) std::array<char, 4096> bytes{};
    for (bool is_stirred = false;;) {
        std::array<Watch, 2> watches{{{&events_}, {&stop_.stream}}};
        wait_for_any(watches, is_stirred ? quiet_seconds : HUGE_VAL);
        if (watches[1].is_ready) return;
        const std::size_t size = watches[0].is_ready ? events_.read_some(bytes.data(), bytes.size()) : 0;
        const std::scoped_lock lock(mutex_);
        for (std::size_t at = 0; at < size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(bytes.data() + at);
            // An event with no name says that a folder has gone, or that events were lost.
            const bool is_unwritten = (event.mask & (IN_CREATE | IN_ISDIR)) == IN_CREATE;
            is_stirred |=
                event.len == 0 ||
                (!is_unwritten && (names_.contains({event.wd, event.name}) || names_.contains({event.wd, ""})));
            at += sizeof event + event.len;
        }
        if (!watches[0].is_ready && std::exchange(is_stirred, false)) {
            has_news_ = true;
            wake_();
        }
    }
}

}  // namespace hiplab
