// For tests that run once for each of hiplab's lessons.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "base/os/files.hpp"
#include "course/lesson.hpp"

namespace hiplab::test {

inline std::vector<std::string> lesson_ids() {
    std::vector<std::string> ids;
    for (const std::filesystem::path& folder : course::find_lessons({data_folder()}))
        ids.push_back(folder.filename());
    std::ranges::sort(ids);
    return ids;
}

inline std::string name_by_lesson(const testing::TestParamInfo<std::string>& lesson) {
    std::string name = lesson.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

}  // namespace hiplab::test
