// A class's folder, and `hiplab grade` run on it.
#pragma once

#include <gmock/gmock.h>

#include "base/os/files.hpp"
#include "cli/outcome.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {

constexpr const char* right_body = "if (i < n) c[i] = a[i] + b[i];";

class Grading : public testing::Test {
protected:
    std::string hand_in(const std::string& name, std::string_view text) const {
        return folder.write("class/" + name, text);
    }

    Words arguments(Words more, const std::string& lesson = "vector-add") const {
        more.insert(more.begin(), {"grade", lesson, folder / "class"});
        return more;
    }

    // Each student's entry, by name.
    Json grade(Words more = {}, const std::string& lesson = "vector-add") const {
        // The backstop must not fire on a busy machine.
        more.insert(more.end(), {"--json", "--timeout", "500"});
        const Outcome outcome(run_hiplab(arguments(more, lesson)));
        if (outcome.status != 0) throw std::runtime_error(outcome.errors);
        Json marks = Json::object();
        for (const Json& entry : outcome.json) marks[entry["student"].get<std::string>()] = entry;
        return marks;
    }

    std::string written(const std::string& name) const {
        return read_bytes(folder / ("class-marks/vector-add/" + name));
    }

    const TempFolder folder;
};

inline std::string lesson_file(const std::string& name) { return read_bytes(data_folder() / "lessons" / name); }

inline void expect_passed(const Json& entry) {
    EXPECT_TRUE(entry.at("passed") == true && entry.at("points") == 100 && entry.at("findings").empty())
        << entry.dump(1);
}

// `kind` is that of its first finding, or empty if it must have none.
inline void expect_failed(const Json& entry, const std::string& kind, const std::string& reason) {
    SCOPED_TRACE(entry.dump(1));
    ASSERT_EQ(entry.at("passed"), false);
    EXPECT_LT(entry.at("points"), 100);
    EXPECT_EQ(entry.at("findings").empty() ? "" : entry["findings"][0].value("kind", ""), kind);
    EXPECT_THAT(entry.value("reason", ""), testing::HasSubstr(reason));
}

}  // namespace hiplab::test
