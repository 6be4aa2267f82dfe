// Launches twice on the best device, as the window does, and prints how the second was timed. A profiler makes
// a runner's first kernel so slow that it is not repeated, so `hiplab launch` would show it only a warm-up.
#include <fmt/core.h>

#include "base/os/files.hpp"
#include "lab/launch/sessions/session.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::test {
namespace {

void relaunch(const std::string& lesson, const std::string& settings) {
    lab::Survey survey = lab::survey_devices();
    lab::Request request = lab::default_request(course::Course(data_folder(), {}, lesson).lesson(lesson));
    request.device = survey.choose("");
    request = lab::request_for(request, course::parse_settings(settings, *request.lesson));
    request.options.repeat = true;
    lab::BlockingSession session(std::move(survey));
    session.run(request);
    const lab::Result result = session.run(request);
    if (!result.is_correct()) throw std::runtime_error(lab::summarise(result));
    const protocol::Timing& kernel = result.timings.kernel.value();
    fmt::print("{{\"kernel_ms\": {}, \"runs\": {}, \"kernels\": {}}}\n", kernel.median, kernel.samples,
               result.plan.launches);
}

}  // namespace
}  // namespace hiplab::test

int main(int count, char** arguments) {
    try {
        if (count != 3) throw std::runtime_error("usage: relaunch LESSON 'variant=ID size=N'");
        hiplab::test::relaunch(arguments[1], arguments[2]);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
