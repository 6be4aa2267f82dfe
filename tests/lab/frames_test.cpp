// A video's frames are spot-checked once the kernel has got one right. That must hide no fault.
#include <gmock/gmock.h>

#include "base/os/files.hpp"
#include "lab/launch/sessions/session.hpp"
#include "support/fixtures.hpp"
#include "support/product.hpp"

namespace hiplab::test {
namespace {

class Frames : public testing::Test {
protected:
    Frames() {
        request.device = lab::survey_devices({lab::backend_of(device())}).choose(device());
        request.options = {.repeat = false, .previews = true};
    }

    // It writes a zero wherever the condition holds.
    void use_kernel(const std::string& condition) {
        request.variant = request.lesson->variant_from_file(folder.write(
            "own.hip",
            "#include <hip/hip_runtime.h>\n"
            "__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height) {\n"
            "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;\n"
            "if (x < width && y < height && " +
                condition + ") out[y * width + x] = 0;\n}\n"));
    }

    // A flat picture has no edges.
    lab::Result show(std::uint8_t gray) {
        request.choose_picture({8, 8, Bytes(64, gray)});
        return session.run(request);
    }

    const TempFolder folder;
    const course::Course course{data_folder(), {}, "sobel"};
    lab::Request request = lab::default_request(course.lesson("sobel"));
    lab::BlockingSession session{{}};
};

TEST_F(Frames, AFaultThatOnlyALaterFrameHasIsFound) {
    use_kernel("(x + y > 0 || in[0] < 100)");
    EXPECT_TRUE(show(1).is_correct());
    EXPECT_TRUE(show(2).is_correct());
    EXPECT_EQ(show(100).verdict.value().unwritten, 1);
    EXPECT_TRUE(show(3).is_correct());
}

// The first poison is white too.
TEST_F(Frames, AWhitePixelThatIsNeverWrittenIsNotTakenForRight) {
    use_kernel(
        "in[y * width + x] == in[y * width + max(x - 1, 0)] && "
        "in[y * width + x] == in[y * width + min(x + 1, width - 1)]");
    EXPECT_TRUE(show(1).is_correct());
    EXPECT_TRUE(show(2).is_correct());
    Bytes halves(64, 0);
    for (std::size_t i = 0; i < halves.size(); ++i) halves[i] = i % 8 < 4 ? 0 : 255;
    request.choose_picture({8, 8, halves});
    EXPECT_EQ(session.run(request).verdict.value().unwritten, 16);
}

TEST_F(Frames, AnotherKernelOrGridIsNotTrustedForTheLastOnesSake) {
    use_kernel("true");
    EXPECT_TRUE(show(1).is_correct());
    use_kernel("x + y > 0");
    EXPECT_EQ(show(2).verdict.value().unwritten, 1);
    use_kernel("true");
    EXPECT_TRUE(show(3).is_correct());
    request.block = {8, 4};
    request.grid = {1, 1};
    EXPECT_EQ(show(4).verdict.value().unwritten, 32);
}

// Many frames pass between one verdict and the next, and hiplab must still hold the one that is judged.
TEST_F(Frames, VerdictsKeepComingWhileFramesDoNotWaitForThem) {
    use_kernel("true");
    int verdicts = 0;
    lab::RunnerClient runner({}, {.report = [&](const lab::Result& result) { verdicts += result.is_correct(); },
                                  .progress = [](const protocol::Progress&) {},
                                  .abandon = [](double) { return false; }});
    const Stopwatch clock;
    for (std::uint64_t ticket = 1; verdicts < 12 && clock.seconds() < 60; ++ticket) {
        request.choose_picture({8, 8, Bytes(64, static_cast<std::uint8_t>(ticket))});
        runner.launch(ticket, request);
    }
    EXPECT_GE(verdicts, 12);
}

}  // namespace
}  // namespace hiplab::test
