// The launcher with real runners.
#include "lab/launch/sessions/launcher.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "base/os/files.hpp"
#include "support/fixtures.hpp"
#include "support/product.hpp"

namespace hiplab::test {
namespace {

using lab::Result;

class Launching : public testing::Test {
protected:
    Launching() {
        setenv("HIPLAB_TEST_OWNER", folder.path.c_str(), 1);
        lab::Survey survey = lab::survey_devices({lab::backend_of(device())});
        request.device = survey.choose(device());
        request.size = {1000};
        launcher = std::make_unique<lab::Launcher>(std::move(survey), [] {});
    }

    lab::Request with_kernel(const std::string& body) const {
        lab::Request own = request;
        own.variant = request.lesson->variant_from_file(folder.write("own.hip", vector_kernel(body)));
        return own;
    }

    // Keeps the last report of every ticket on the way.
    Result finish(std::uint64_t ticket) {
        const bool done = eventually([&] {
            for (Result& result : launcher->take_results()) results[result.ticket] = std::move(result);
            return results.contains(ticket) && !results[ticket].awaits_verdict;
        });
        if (!done) throw std::runtime_error("the launch never ended");
        return results[ticket];
    }

    bool kernel_starts() const {
        return eventually([&] { return launcher->activity().progress.phase == protocol::Phase::Running; });
    }
    std::vector<pid_t> runners() const {
        return find_processes("hiplab-runner", "HIPLAB_TEST_OWNER=" + folder.path.string());
    }

    const TempFolder folder;
    const course::Course course{data_folder()};
    lab::Request request = lab::default_request(course.lesson("vector-add"));
    std::unique_ptr<lab::Launcher> launcher;
    std::map<std::uint64_t, Result> results;
};

TEST_F(Launching, TheNewestRequestWinsEvenOverAnEndlessKernel) {
    lab::Request endless = with_kernel(endless_body);
    endless.timeout_seconds = 500;
    const std::uint64_t stuck = launcher->submit(endless);
    ASSERT_TRUE(kernel_starts());
    std::uint64_t last = 0;
    for (request.block.x = 1; request.block.x <= 50; ++request.block.x) last = launcher->submit(request);
    EXPECT_TRUE(finish(last).is_correct());
    EXPECT_EQ(results[last].request.block.x, 50);
    EXPECT_EQ(results[stuck].trouble.value().cause, lab::Trouble::Cause::Cancelled);
    EXPECT_LT(results.size(), 10);
}

TEST_F(Launching, KillingTheRunnerCostsOnlyThatLaunch) {
    const std::uint64_t ticket = launcher->submit(with_kernel(endless_body));
    ASSERT_TRUE(kernel_starts());
    kill(runners().at(0), SIGKILL);
    EXPECT_EQ(finish(ticket).trouble.value().cause, lab::Trouble::Cause::Machine);
    EXPECT_TRUE(finish(launcher->submit(request)).is_correct());

    const pid_t idle = runners().at(0);
    kill(idle, SIGKILL);
    ASSERT_TRUE(eventually([&] { return runners().empty(); }));
    EXPECT_TRUE(finish(launcher->submit(request)).is_correct()) << "an idle runner's death costs nothing";
}

TEST_F(Launching, KillingTheRunnerAtAnyMomentNeverBlamesTheKernel) {
    request.size = {2'000'000};
    for (unsigned delay = 0; delay < 300; delay += 23) {
        const std::uint64_t ticket = launcher->submit(request);
        usleep(delay * 1000);
        for (const pid_t runner : runners()) kill(runner, SIGKILL);
        const Result result = finish(ticket);
        EXPECT_TRUE(result.is_correct() || (result.trouble && result.findings.empty())) << delay << " ms";
    }
    ASSERT_TRUE(eventually([&] { return runners().empty(); }));
    EXPECT_TRUE(finish(launcher->submit(request)).is_correct());
}

TEST_F(Launching, AFaultIsFollowedByAFreshRunner) {
    EXPECT_EQ(finish(launcher->submit(with_kernel("c[i + 2000000000] = 0;"))).findings.at(0).kind,
              protocol::FindingKind::Fault);
    EXPECT_TRUE(finish(launcher->submit(request)).is_correct());
    launcher.reset();
    EXPECT_THAT(runners(), testing::IsEmpty());
}

TEST_F(Launching, TheKernelIsCompiledAndTheLoopRunOnceForManyShapes) {
    request.options.previews = true;
    const Result first = finish(launcher->submit(request));
    request.block = {33};
    const Result second = finish(launcher->submit(request));
    EXPECT_FALSE(first.timings.compiled_earlier);
    EXPECT_TRUE(second.timings.compiled_earlier);
    EXPECT_EQ(first.verdict.value().loop_milliseconds, second.verdict.value().loop_milliseconds);
    ASSERT_EQ(second.inputs.size(), 2);
    EXPECT_EQ(second.outputs.at(0).value(999), second.inputs[0].value(999) + second.inputs[1].value(999));
}

TEST_F(Launching, ALoopThatNeverEndsHoldsUpNoTiming) {
    auto variant = std::make_shared<course::Variant>(*request.variant);
    variant->task.loop.source =
        "void vector_add(const float*, const float*, volatile float* c, int) { for (;;) c[0] = 1; }";
    request.variant = variant;
    for (request.block.x = 1; request.block.x < 4; ++request.block.x) {
        const std::uint64_t ticket = launcher->submit(request);
        ASSERT_TRUE(eventually([&] {
            for (Result& result : launcher->take_results()) results[result.ticket] = std::move(result);
            return results.contains(ticket);
        }));
        EXPECT_TRUE(results[ticket].timings.kernel && results[ticket].awaits_verdict);
    }
    launcher->cancel();
    EXPECT_FALSE(finish(3).is_correct());
}

}  // namespace
}  // namespace hiplab::test
