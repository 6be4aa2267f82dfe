// Reads a teacher's lessons again whenever one of their files is saved.
#pragma once

#include "base/os/file_watch.hpp"
#include "course/lesson.hpp"

namespace hiplab::gui {

class LessonWatch {
public:
    // `places` are as for course::find_lessons.
    LessonWatch(std::vector<std::filesystem::path> places, const std::function<void()>& wake);

    // The course as it is now, if that has changed. A lesson with a mistake keeps its last good version.
    std::optional<course::Course> update(const course::Course& course);

private:
    using Stamps = std::map<std::filesystem::path, std::filesystem::file_time_type>;

    // Watches all that is there now, and returns the folders of the lessons whose files have changed.
    std::vector<std::filesystem::path> look();
    Stamps stamp(const std::filesystem::path& lesson);

    std::vector<std::filesystem::path> places_;
    FileWatch watch_;
    std::map<std::filesystem::path, Stamps> seen_;
};

}  // namespace hiplab::gui
