#include "course/bookmark.hpp"

#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "base/os/files.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using testing::HasSubstr;

class Bookmark : public testing::Test {
protected:
    std::string tidied(const std::string& line) const { return to_line(parse_bookmark(line, course)); }
    std::string complaint(const std::string& line) const {
        return message_of<InputError>([&] { tidied(line); });
    }

    const course::Course course{data_folder()};
};

TEST_F(Bookmark, EveryPageOfEveryLessonComesBackWithItsSettings) {
    for (const auto& lesson : course.lessons) {
        for (std::size_t number = 0; const course::Page& page : pages_of(*lesson)) {
            course::Bookmark sent{lesson, number++};
            if (page.kind == course::Page::Kind::Step) sent.settings = lesson->guide.steps[page.index].settings;
            if (page.kind == course::Page::Kind::Exercise)
                sent.settings = lesson->guide.exercises[page.index].tests.back();
            const course::Bookmark got = parse_bookmark(to_line(sent), course);
            EXPECT_TRUE(got.lesson == sent.lesson && got.page == sent.page && got.settings == sent.settings)
                << to_line(sent);
        }
    }
}

TEST_F(Bookmark, TakesALineAsPeopleTypeAndPasteIt) {
    EXPECT_EQ(tidied("threads"), "threads");
    EXPECT_EQ(tidied("threads/2"), "threads/blocks");
    EXPECT_EQ(tidied(" Threads/BLOCKS  Block=16 size=1,000\r\n"), "threads/blocks size=1000 block=16");
    EXPECT_EQ(tidied("“sobel\u00a0block=8×4”"), "sobel block=8x4");
    EXPECT_EQ(tidied("`threads/exercise/squares`"), "threads/exercise/squares");
}

TEST_F(Bookmark, AWrongLineSaysWhatIsWrong) {
    EXPECT_THAT(complaint(""), HasSubstr("starts with its lesson"));
    EXPECT_THAT(complaint("size=64"), HasSubstr("starts with its lesson"));
    EXPECT_THAT(complaint("thread/blocks"), HasSubstr("did you mean 'threads'"));
    EXPECT_THAT(complaint("threads/blokcs"), HasSubstr("did you mean 'blocks'"));
    EXPECT_THAT(complaint("threads/99"), HasSubstr("unknown page '99'"));
    EXPECT_THAT(complaint("threads size=0"), HasSubstr("size=0: each number must be at least 1"));
    EXPECT_THAT(complaint("threads size 64"), HasSubstr("NAME=VALUE"));
}

}  // namespace
}  // namespace hiplab::test
