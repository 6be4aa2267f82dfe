// The size of a video's frames, on links that are made up.
#include "lab/launch/frame_sizer.hpp"

#include <gtest/gtest.h>

#include <set>

#include "base/os/files.hpp"

namespace hiplab::test {
namespace {

class FrameSizer : public testing::Test {
protected:
    FrameSizer() { whole.size = {1920, 1080}; }

    // Sends a frame there and back, and gives the seconds that its bytes took.
    double play(double megabits, double round_trip) {
        frame = whole;
        sizer.fit(frame);
        const double seconds = 16e-6 * static_cast<double>(frame.size.width * frame.size.height) / megabits;
        sizer.observe(frame.size, round_trip + seconds);
        return seconds;
    }

    lab::Request whole = lab::default_request(course::Course(data_folder(), {}, "sobel").lesson("sobel")),
                 frame;
    lab::FrameSizer sizer;
};

TEST_F(FrameSizer, OnAnySlowLinkNoFrameIsLongOnItsWayAndTheSizeSettles) {
    for (const double megabits : {2, 5, 10, 20, 50, 100}) {
        sizer = {};
        std::set<std::uint64_t> widths;
        for (int i = 0; i < 100; ++i) {
            const double seconds = play(megabits, 0.03);
            EXPECT_LT(seconds, 0.3) << megabits;
            if (i < 10) continue;
            EXPECT_GT(seconds, 0.04) << megabits;
            widths.insert(frame.size.width);
        }
        EXPECT_EQ(widths.size(), 1) << megabits;
        EXPECT_NEAR(static_cast<double>(frame.size.width) / static_cast<double>(frame.size.height), 16.0 / 9,
                    0.02);
    }
}

TEST_F(FrameSizer, DistanceAloneCostsNoPixelsAndNorDoesAHiccup) {
    for (int i = 0; i < 10; ++i) play(1000, 0.3);
    EXPECT_EQ(frame.size, whole.size);
    play(1000, 0.6);
    play(1000, 0.3);
    EXPECT_EQ(frame.size, whole.size);
}

TEST_F(FrameSizer, ItFollowsALinkThatSlowsDownAndRecovers) {
    for (int i = 0; i < 10; ++i) play(1000, 0.01);
    play(10, 0.01);
    EXPECT_LT(play(10, 0.01), 0.15);
    for (int i = 0; i < 30; ++i) play(1000, 0.01);
    EXPECT_EQ(frame.size, whole.size);
}

TEST_F(FrameSizer, AChosenGridStillFallsShortOnlyIfItDid) {
    const protocol::Dim3 enough = lab::make_plan(whole).automatic_grid;
    for (const std::uint32_t across : {enough.x / 2, enough.x - 1, enough.x, enough.x + 1}) {
        sizer = {};
        whole.grid = {across, enough.y, 1};
        play(1, 0);
        EXPECT_LT(frame.size.width, 200);
        EXPECT_EQ(lab::make_plan(frame).coverage.missing > 0, across < enough.x) << across;
    }
}

}  // namespace
}  // namespace hiplab::test
