// Tells when files are saved or removed. It sleeps in the kernel meanwhile, so an idle window stays idle.
#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "base/os/descriptor.hpp"

namespace hiplab {

class FileWatch {
public:
    // `wake` is called on another thread.
    explicit FileWatch(std::function<void()> wake);
    ~FileWatch();

    // Neither the file nor its folder need exist yet.
    void add(const std::filesystem::path& file);
    // Any file in it, if it is there now.
    void add_folder(const std::filesystem::path& folder);
    // Whether any of the files may have changed since the last call.
    bool take_news();

private:
    void arm(const std::filesystem::path& file);
    void listen();

    std::function<void()> wake_;
    Descriptor events_;
    Wakeup stop_;
    std::set<std::filesystem::path> files_;
    std::mutex mutex_;
    std::set<std::pair<int, std::string>> names_;  // Each with the watch on its folder. Empty for all.
    bool has_news_ = false;
    std::jthread thread_;
};

}  // namespace hiplab
