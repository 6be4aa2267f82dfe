// Settings as a line of text, and the gaps in an explanation.
#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "base/os/files.hpp"
#include "course/lesson.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using testing::HasSubstr;
using Style = course::Template::Style;

course::Lesson vector_add() { return course::load_lesson(data_folder() / "lessons/vector-add", data_folder()); }

TEST(Settings, AreReadAsPeopleTypeThemAndWrittenInOneWay) {
    const course::Lesson lesson = vector_add();
    const course::Settings settings = parse_settings(
        " PER_THREAD=8\tSize=1,000 Block=8×4 grid=3 Variant=Grid-Stride wavefront=64\r\n", lesson);
    const std::string line = "variant=grid-stride size=1000 block=8x4 grid=3 per_thread=8 wavefront=64";
    EXPECT_EQ(to_line(settings, lesson), line);
    EXPECT_EQ(parse_settings(line, lesson), settings);
    EXPECT_EQ(to_line(parse_settings("grid=auto size=5", lesson, settings), lesson),
              "variant=grid-stride size=5 block=8x4 per_thread=8 wavefront=64");
}

TEST(Settings, AWrongWordIsNamed) {
    const course::Lesson lesson = vector_add();
    for (const auto& [line, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"size 5", "'size' is not a setting"},
             {"variant=gaurded", "did you mean 'guarded'"},
             {"block=0", "block=0: each number must be at least 1"},
             {"size=99999999999999999999999", "too large"},
             {"variant=grid-stride per_thread=1.5", "whole number"},
             {"picture=coffee.jpg", "takes no picture"},
             {std::string(5000, ' '), "up to 2000 characters"}})
        EXPECT_THAT(message_of<InputError>([&] { parse_settings(line, lesson); }), HasSubstr(cause));
}

TEST(Template, FindsGapsOutsideCodeWithTheirUnits) {
    const course::Template text =
        course::parse_template("`if (i) { }` {one.kernel_ms}, {idle / n as percent}.");
    ASSERT_EQ(text.gaps.size(), 2);
    EXPECT_EQ(text.gaps[0].before, "`if (i) { }` ");
    EXPECT_EQ(text.gaps[0].style, Style::Milliseconds);
    EXPECT_EQ(text.gaps[1].value.text, "idle / n");
    EXPECT_EQ(text.gaps[1].style, Style::Percent);
    EXPECT_EQ(text.rest, ".");
    for (const char* bad : {"{n", "{n as miles}", "{n +}"})
        EXPECT_THROW(course::parse_template(bad), InputError) << bad;
}

}  // namespace
}  // namespace hiplab::test
