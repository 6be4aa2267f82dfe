// Turns on a shared device.
#include "workers/runner/host/turn.hpp"

#include <gmock/gmock.h>

#include "protocol/streams/wire.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

void ignore(std::uint32_t /*ahead*/) {}

TEST(Turn, ThirtyNeverHaveTheDeviceTogether) {
    const TempFolder folder;
    std::atomic<int> inside = 0, clashes = 0, turns = 0;
    std::vector<std::jthread> learners(30);
    for (std::jthread& learner : learners) {
        learner = std::jthread([&] {
            for (int i = 0; i < 5; ++i, ++turns) {
                const runner::Turn turn(folder / "turns", 60, ignore);
                if (++inside > 1) ++clashes;
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
                --inside;
            }
        });
    }
    learners.clear();
    EXPECT_EQ(turns, 150);
    EXPECT_EQ(clashes, 0);
}

TEST(Turn, TheyComeInTheOrderOfAskingAndEachKnowsItsPlace) {
    const TempFolder folder;
    std::optional<runner::Turn> first(std::in_place, folder / "turns", 60, ignore);
    std::array<std::atomic<std::uint32_t>, 5> places{};
    std::atomic<std::uint32_t> served = 0;
    std::vector<std::jthread> learners;
    for (std::uint32_t i = 0; i < places.size(); ++i) {
        learners.emplace_back([&, i] {
            const runner::Turn turn(folder / "turns", 60, [&](std::uint32_t ahead) { places[i] = ahead; });
            EXPECT_EQ(served++, i);
        });
        EXPECT_TRUE(eventually([&] { return places[i] == i + 1; }));
    }
    first.reset();
}

TEST(Turn, OneThatIsStuckOutsideItsKernelIsPassedOver) {
    const TempFolder folder;
    const runner::Turn stuck(folder / "turns", 0.1, ignore);
    std::uint32_t waited_for = 0;
    const runner::Turn next(folder / "turns", 60, [&](std::uint32_t ahead) { waited_for = ahead; });
    EXPECT_EQ(waited_for, 1);
}

TEST(TurnDeathTest, AKernelThatOverrunsEndsItsRunner) {
    const TempFolder folder;
    const auto overrun = [&] {
        runner::Turn turn(folder / "turns", 0.1, ignore);
        turn.begin(true);
        std::this_thread::sleep_for(std::chrono::minutes(1));
    };
    EXPECT_EXIT(overrun(), testing::ExitedWithCode(protocol::overran_status), "");
}

TEST(Turn, AFileThatCannotBeUsedHoldsNobodyUp) {
    const TempFolder folder;
    const runner::Turn first(folder / "absent/turns", 60, ignore);
    const runner::Turn second(folder / "absent/turns", 60, [](std::uint32_t) { ADD_FAILURE(); });
}

}  // namespace
}  // namespace hiplab::test
