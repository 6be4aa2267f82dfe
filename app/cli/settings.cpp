#include "cli/settings.hpp"

#include <fmt/core.h>

#include "base/os/files.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "lab/remote/remote_host.hpp"

namespace hiplab::cli {
namespace {

constexpr double max_timeout_seconds = 86400;

void set_knob(std::string_view text, lab::Request& request) {
    const std::vector<std::string_view> parts = split(text, '=');
    if (parts.size() != 2) throw InputError("write it as KNOB=VALUE.");
    course::set_knob(parts[0], parts[1], *request.variant, request.knobs);
}

double parse_timeout(std::string_view text) {
    const std::optional<double> seconds = course::parse_real(text);
    if (seconds && *seconds > 0 && *seconds <= max_timeout_seconds) return *seconds;
    throw InputError(
        fmt::format("give a number of seconds above 0 and up to {}, such as 30 or 0.5.", max_timeout_seconds));
}

// Tells of what would otherwise look like a hang.
auto tell_of_host(const lab::Route& route) {
    return [route, last = lab::RemoteHost::Status()](const lab::RemoteHost::Status& status) mutable {
        if (status.state == lab::RemoteHost::State::Queued) {
            if (last.state != status.state)
                fmt::print(stderr, "hiplab: waiting in the queue{}. Ctrl-C leaves it.\n",
                           route.remote.empty() ? "" : " " + route.place());
        } else if (status.said.starts_with(last.said)) {
            fmt::print(stderr, "{}", status.said.substr(last.said.size()));
        }
        last = status;
    };
}

auto tell_of_turn() {
    return [told = std::optional<Stopwatch>()](const protocol::Progress& progress) mutable {
        if (told && told->seconds() < 2) return;
        told.emplace();
        fmt::print(stderr, "hiplab: waiting for a turn on the device, with {} ahead.\n",
                   format_count(progress.ahead, "learner"));
    };
}

}  // namespace

course::Course read_course(const Options& options, const Typed& only) {
    const std::vector<std::filesystem::path> extra(options.lesson_folders.begin(),
                                                   options.lesson_folders.end());
    try {
        return course::Course(data_folder(), extra, only.value_or(""));
    } catch (const InputError& error) {
        throw InputError(std::string("--lessons ") + error.what());
    }
}

std::shared_ptr<const course::Lesson> read_lesson(const Options& options) {
    return read_course(options, options.lesson).lesson(options.lesson.value_or(""));
}

void print_mistakes(const course::Course& course) {
    for (const auto& [id, mistake] : course.mistakes)
        fmt::print(stderr, "hiplab: the lesson {} is left out. {}\n", id, mistake);
}

std::optional<double> read_timeout(const Options& options) {
    std::optional<double> seconds;
    with_flag("--timeout", options.timeout, [&](const std::string& text) { seconds = parse_timeout(text); });
    return seconds;
}

std::uint32_t read_wavefront(const Options& options) {
    std::uint32_t lanes = 32;
    with_flag("--wavefront", options.wavefront,
              [&](const std::string& text) { lanes = course::parse_wavefront(text); });
    return lanes;
}

std::optional<std::uint32_t> read_shuffle(const Options& options) {
    std::optional<std::uint32_t> seed;
    with_flag("--shuffle", options.shuffle, [&](const std::string& text) { seed = course::parse_seed(text); });
    return seed;
}

std::shared_ptr<const estimate::Gpu> read_gpu(const Options& options) {
    std::shared_ptr<const estimate::Gpu> gpu;
    with_flag("--gpu", options.gpu.value_or(estimate::default_gpu),
              [&](const std::string& id) { gpu = std::make_shared<estimate::Gpu>(estimate::find_gpu(id)); });
    return gpu;
}

lab::Route read_route(const Options& options) {
    lab::Route route;
    with_flag("--remote", options.remote,
              [&](const std::string& text) { route.remote = lab::parse_host(text); });
    with_flag("--via", options.via, [&](const std::string& text) { route.via = lab::parse_prefix(text); });
    return route;
}

std::optional<double> read_idle(const Options& options) {
    std::optional<double> seconds;
    with_flag("--idle", options.idle, [&](const std::string& text) {
        seconds = course::parse_real(text);
        if (!seconds || !(*seconds >= 1)) throw InputError("give a number of seconds, at least 1.");
    });
    return seconds;
}

void refuse_route(const Options& options, std::string_view reason) {
    if (!options.remote && !options.via) return;
    throw InputError(fmt::format("{} cannot be used here: {}", options.remote ? "--remote" : "--via", reason));
}

lab::Request make_request(const Options& options, std::shared_ptr<const course::Lesson> chosen) {
    lab::Request request = lab::default_request(std::move(chosen));
    const course::Lesson& lesson = *request.lesson;
    with_flag("--variant", options.variant, [&](const std::string& id) {
        if (options.kernel)
            throw InputError(
                fmt::format("it cannot go with --kernel {}, which is a variant of its own.", *options.kernel));
        request.variant = lesson.variant(id);
        request.block = request.variant->block_or(request.block);
    });
    if (options.kernel) request.variant = lesson.variant_from_file(*options.kernel);
    with_flag("--block", options.block,
              [&](const std::string& text) { request.block = course::parse_shape(text); });
    with_flag("--grid", options.grid,
              [&](const std::string& text) { request.grid = course::parse_shape(text); });
    for (const std::string& knob : options.knobs)
        with_flag("--set", knob, [&](const std::string& text) { set_knob(text, request); });
    request.timeout_seconds = read_timeout(options).value_or(request.timeout_seconds);
    request.options.wavefront = read_wavefront(options);
    request.options.shuffle = read_shuffle(options);
    with_flag("--device", options.device, lab::backend_of);
    request.gpu = read_gpu(options);
    with_flag("--image", options.image, [&](const std::string&) {
        if (!lesson.takes_picture())
            throw InputError(fmt::format("the lesson {} takes no picture.", lesson.id));
    });

    std::optional<course::Size> size;
    with_flag("--size", options.size, [&](const std::string& text) { size = parse_size(text, lesson); });
    if (lesson.takes_picture())
        request.choose_picture(
            media::load_picture(options.image.value_or(lesson.picture), lesson.takes_colours()));
    request.size = size.value_or(request.size);
    return request;
}

lab::Survey survey_for(const Options& options) {
    std::vector<lab::Backend> backends(lab::all_backends.begin(), lab::all_backends.end());
    with_flag("--device", options.device, [&](const std::string& id) { backends = {lab::backend_of(id)}; });
    const lab::Route route = read_route(options);
    const lab::RemoteHost::Options ways{.idle_seconds = read_idle(options), .on_change = tell_of_host(route)};
    lab::Survey survey = lab::survey_devices(
        backends, route.is_here() ? nullptr : std::make_shared<lab::RemoteHost>(route, ways));
    survey.on_wait = tell_of_turn();
    return survey;
}

}  // namespace hiplab::cli
