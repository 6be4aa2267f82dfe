// Laying a program's steps out, and reading its arguments.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "gui/state/program.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using Kind = protocol::Activity::Kind;

estimate::ProgramStep step(Kind kind, std::uint32_t stream, double start, double end) {
    return {.activity = {.kind = kind, .stream = stream}, .start_ms = start, .end_ms = end};
}

TEST(Timeline, StepsThatOverlapShareAColumnAndAWaitFollowsThem) {
    const gui::Timeline timeline({step(Kind::Allocate, 0, 0, 1), step(Kind::Launch, 1, 2, 9),
                                  step(Kind::Upload, 3, 3, 4), step(Kind::Wait, 0, 9, 9)});
    EXPECT_EQ(timeline.rows, (std::vector<std::optional<std::uint32_t>>{std::nullopt, 1, 3}));
    EXPECT_EQ(timeline.places, (std::vector<gui::Timeline::Place>{{0, 0}, {1, 1}, {2, 1}, {0, 2}}));
    EXPECT_EQ(timeline.columns, 3);
}

TEST(Arguments, QuotesKeepWordsTogetherAndNothingIsExpanded) {
    EXPECT_THAT(split_words(R"( a "b 'c" '' $HOME* )"), testing::ElementsAre("a", "b 'c", "", "$HOME*"));
    EXPECT_THAT(message_of<std::exception>([] { split_words("a \"b"); }),
                testing::HasSubstr("a quote is not closed"));
}

}  // namespace
}  // namespace hiplab::test
