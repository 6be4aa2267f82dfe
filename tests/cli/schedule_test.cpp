// The schedule that `hiplab run --profile` estimates for a program's streams.
#include <gmock/gmock.h>

#include "cli/outcome.hpp"
#include "estimate/gpu.hpp"
#include "estimate/schedule.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using Kind = protocol::Activity::Kind;

// From line 6 on, each line has one step.
constexpr const char* streams_program = R"(__global__ void touch(char* data) { data[blockIdx.x] = 1; }
int main() {
    const int size = 1 << 20; char *up, *down, *pinned, *pageable = (char*)calloc(size, 1);
    hipMalloc(&up, size); hipMalloc(&down, size); hipHostMalloc(&pinned, 2 * size);
    hipStream_t a, b; hipStreamCreate(&a); hipStreamCreate(&b); hipEvent_t event; hipEventCreate(&event);
    hipMemcpyAsync(up, pinned, size, hipMemcpyDefault, a);  // 6
    touch<<<1000, 1, 0, a>>>(up);
    touch<<<1000, 1, 0, b>>>(down);
    hipMemcpyAsync(pinned + size, down, size, hipMemcpyDefault, b);
    hipMemcpyAsync(down, pinned, 100, hipMemcpyDefault, b);
    hipDeviceSynchronize();
    hipMemcpyAsync(up, pageable, size, hipMemcpyDefault, a);  // 12
    touch<<<1000, 1, 0, b>>>(down);
    hipDeviceSynchronize();
    hipMemcpyAsync(up, pinned, size, hipMemcpyDefault, a); hipEventRecord(event, a);  // 15
    hipStreamWaitEvent(b, event, 0); touch<<<1000, 1, 0, b>>>(up);
    touch<<<1000, 1>>>(down);
    hipMemcpyAsync(up, pinned, size, hipMemcpyDefault, a);
    hipMemcpyAsync(down, pinned, size, hipMemcpyDefault, b);
    hipStreamSynchronize(a);
})";

TEST(Schedule, StreamsOverlapUnlessSomethingOrdersThem) {
    const TempFolder folder;
    const Outcome outcome(
        run_hiplab({"run", folder.write("main.hip", streams_program), "--profile", "--json"}));
    std::map<int, double> start, end;
    for (const Json& step : outcome.json["timeline"]) {
        start[step["line"]] = step["estimated_start_ms"];
        end[step["line"]] = step["estimated_end_ms"];
    }
    EXPECT_EQ(start.at(7), end.at(6)) << "a stream keeps its order";
    EXPECT_EQ(start.at(8), 0) << "a kernel runs beside a copy, and ahead of one that is not ready";
    EXPECT_LT(start.at(9), end.at(6)) << "each way has an engine";
    EXPECT_EQ(start.at(12), std::max(end.at(7), end.at(10))) << "the host waits for the device";
    EXPECT_EQ(start.at(13), end.at(12)) << "a pageable copy holds the host";
    EXPECT_GT(end.at(12) - start.at(12), end.at(6)) << "and is slower";
    EXPECT_EQ(start.at(16), end.at(15)) << "an event orders two streams";
    EXPECT_EQ(start.at(17), end.at(16)) << "the default stream waits for the others";
    EXPECT_EQ(start.at(18), end.at(17)) << "and they for it";
    EXPECT_EQ(start.at(19), end.at(18)) << "uploads take turns";
    EXPECT_EQ(end.at(20), end.at(18)) << "a wait is for its own stream";
    EXPECT_EQ(outcome.json["estimated_elapsed_ms"], end.at(19));
}

TEST(Schedule, KernelsTakeTurnsUnlessTheirGridsAreSmall) {
    const estimate::Gpu gpu = estimate::find_gpu("h100");
    const auto two_launches = [&](std::uint32_t blocks) {
        std::vector<estimate::ProgramStep> steps{{{.kind = Kind::Launch, .grid = {blocks}, .number = 1}},
                                                 {{.kind = Kind::Launch, .grid = {blocks}, .number = 2}}};
        estimate::schedule(gpu, steps);
        return estimate::elapsed_ms(steps) / steps[0].end_ms;
    };
    EXPECT_DOUBLE_EQ(two_launches(1000), 2);
    EXPECT_LT(two_launches(1), 1.01);
}

TEST(Schedule, OnlyCopyingBesideAKernelIsHidden) {
    const auto step = [](Kind kind, double start, double end) {
        return estimate::ProgramStep{.activity = {kind}, .start_ms = start, .end_ms = end};
    };
    EXPECT_DOUBLE_EQ(estimate::hidden_share({step(Kind::Upload, 0, 4), step(Kind::Launch, 2, 5),
                                             step(Kind::Launch, 3, 4), step(Kind::Download, 4, 10)}),
                     0.3);
    EXPECT_EQ(estimate::hidden_share({}), 0);
}

TEST(Schedule, AProfileWithoutPinnedRatesHasAGuess) {
    estimate::Gpu gpu = estimate::find_gpu("h100");
    gpu.pinned_upload_gb_per_s = 0;
    const TempFolder folder;
    const estimate::Gpu read = estimate::load_gpu(folder.write("card.toml", to_toml(gpu)));
    EXPECT_EQ(read.pinned_upload_gb_per_s, 2 * read.upload_gb_per_s);
}

}  // namespace
}  // namespace hiplab::test
