// What the window asks of a runner, at a lesson's usual size and with ten times the work. The kernel has been
// compiled before, and what the runner held then is taken off, so that no fixed cost flatters the ratio.
#include <cmath>
#include <cstdlib>

#include "base/os/files.hpp"
#include "bench/window/jobs.hpp"
#include "lab/launch/sessions/session.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::test {
namespace {

using Kind = protocol::Inspection::Kind;

struct Cost {
    double milliseconds, megabytes;
};

Cost measure_cost(const lab::Request& usual, course::Size size) {
    const TempFolder mark;
    setenv("HIPLAB_BENCH_OWNER", mark.path.c_str(), 1);
    lab::BlockingSession session({});
    const auto run = [&](course::Size at) {
        lab::Request request = usual;
        request.size = at;
        const Stopwatch stopwatch;
        const lab::Result result = session.run(request);
        if (!result.is_correct() && !result.insight)
            throw std::runtime_error(request.lesson->id + ": " +
                                     (result.trouble ? result.trouble->reason : lab::summarise(result)));
        return stopwatch.milliseconds();
    };
    run(usual.lesson->small_size);
    const pid_t runner = find_processes("hiplab-runner", "HIPLAB_BENCH_OWNER=" + mark.path.string()).at(0);
    const double held = read_megabytes(runner, "status", "VmRSS");
    const double milliseconds = run(size);
    return {milliseconds, read_megabytes(runner, "status", "VmHWM") - held};
}

// Of five runs, or of as many as start within three seconds.
Cost median_cost(const lab::Request& request, course::Size size) {
    std::vector<double> milliseconds, megabytes;
    for (const Stopwatch spent; milliseconds.size() < 5 && spent.seconds() < 3;) {
        const Cost cost = measure_cost(request, size);
        milliseconds.push_back(cost.milliseconds);
        megabytes.push_back(cost.megabytes);
    }
    return {median_of(milliseconds), median_of(megabytes)};
}

}  // namespace

void measure_scale(const VirtualDisplay& /*display*/) {
    print_head({"Ten times the job", "Time", "Ratio", "Added memory at its peak", "Ratio", "Target"});
    const course::Course course(data_folder());
    for (const char* id : {"vector-add", "sobel", "matmul"}) {
        lab::Request usual = lab::request_for({.lesson = course.lesson(id)}, {});
        usual.timeout_seconds = 3600;
        usual.options = {.repeat = false, .previews = true};
        course::Size large = usual.size;
        if (usual.lesson->takes_picture()) {
            large = {large.width * 5 / 2, large.height * 4};
        } else {
            const double factor = usual.lesson->id == "matmul" ? std::cbrt(10.0) : 10;
            large.width = static_cast<std::uint64_t>(static_cast<double>(large.width) * factor);
        }
        // Scaling the picture would be work that the usual size does not have, so it is done first.
        lab::Request larger = usual;
        if (usual.lesson->takes_picture()) {
            larger.picture = media::resize(usual.picture, static_cast<std::uint32_t>(large.width),
                                           static_cast<std::uint32_t>(large.height));
        }
        for (const auto& [name, kind] :
             {std::pair("launch", std::optional<Kind>()), std::pair("check", std::optional(Kind::Check)),
              std::pair("count", std::optional(Kind::Count))}) {
            const auto asked = [&](const lab::Request& request) {
                return kind ? lab::inspection_of(request, {*kind}) : request;
            };
            const Cost one = median_cost(asked(usual), usual.size), ten = median_cost(asked(larger), large);
            fmt::print(
                "| {}, {} | {:.0f} ms, then {:.0f} | {:.1f}× | {:.0f} MB, then {:.0f} | {} | About 10× at most "
                "|\n",
                id, name, one.milliseconds, ten.milliseconds, ten.milliseconds / one.milliseconds,
                one.megabytes, ten.megabytes,
                one.megabytes < 1 ? "" : fmt::format("{:.1f}×", ten.megabytes / one.megabytes));
        }
    }
}

}  // namespace hiplab::test
