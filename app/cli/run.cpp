// hiplab run
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "base/os/files.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/inspecting.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/launch/program/schedule.hpp"

namespace hiplab::cli {
namespace {

lab::ProgramRequest make_program_request(const Options& options) {
    refuse_route(options,
                 "a whole program is built and run on the machine that hiplab is on. Copy its files over, and "
                 "compile them there with hipcc.");
    lab::ProgramRequest request{options.files, options.include_folders, options.defines, options.arguments};
    request.options = {options.check, read_wavefront(options), read_shuffle(options), options.profile};
    request.timeout_seconds = read_timeout(options);
    request.gpu = read_gpu(options);
    with_flag("--report", options.output, [&](const std::string& file) {
        require_writable(file);
        std::error_code ignored;
        if (std::ranges::any_of(options.files, [&](const std::string& source) {
                return std::filesystem::equivalent(file, source, ignored);
            }))
            throw InputError("that is one of the program's files, which would be lost.");
    });

    const bool needs_engine = options.check || options.shuffle || options.profile || options.wavefront;
    std::optional<lab::Backend> backend;
    with_flag("--device", options.device, [&](const std::string& id) {
        backend = lab::backend_of(id);
        if (needs_engine && backend != lab::Backend::Cpu)
            throw InputError(
                "--check, --profile, --shuffle and --wavefront run the program on the CPU engine. Leave out "
                "--device.");
    });
    if (!needs_engine && backend != lab::Backend::Cpu)
        request.device = survey_for(options).choose(options.device.value_or(""));
    return request;
}

void print_timeline(const lab::ProgramResult& result, const estimate::Gpu& gpu) {
    fmt::print(stderr, "\n{:>6}  {:<28}{:>7}{:>12}{:>16}\n", "line", "step", "stream", "≈ from",
               "≈ on " + gpu.name);
    for (const lab::ProgramStep& step : result.timeline) {
        const protocol::Activity& activity = step.activity;
        const bool is_launch = activity.kind == protocol::Activity::Kind::Launch;
        const std::string about =
            is_launch ? fmt::format("<<<{}, {}>>> {}", format_shape(activity.grid),
                                    format_shape(activity.block), step.estimate ? step.estimate->reason : "")
            : activity.bytes > 0
                ? format_bytes(static_cast<double>(activity.bytes)) + (activity.is_pinned ? ", pinned" : "")
                : "";
        fmt::print(stderr, "{:>6}  {:<28}{:>7}{:>12}{:>16}  {}\n", activity.line, activity.name,
                   activity.stream, step.estimated_ms ? format_milliseconds(step.start_ms) : "",
                   step.estimated_ms ? format_milliseconds(*step.estimated_ms) : "", about);
    }
    if (result.timeline_cut) fmt::print(stderr, "(and more, which was not kept)\n");
    fmt::print(stderr, "{}\n", lab::describe_schedule(gpu, result.timeline));
}

}  // namespace

int run_program(const Options& options) {
    lab::ProgramRequest request = make_program_request(options);
    // Standard output must then be the one document, so the program's goes into it.
    if (options.json)
        request.input =
            isatty(STDIN_FILENO) != 0 ? "" : std::string(std::istreambuf_iterator<char>(std::cin), {});
    // Ctrl-C is for the program. What has been found by then is still told.
    if (!options.json) std::signal(SIGINT, SIG_IGN);
    const lab::ProgramResult result = lab::run_program(request);

    if (options.output) write_file(*options.output, report_json(request, result));
    if (options.json) fmt::print("{}", report_json(request, result));
    fmt::print(stderr, "{}", result.warnings);
    if (options.profile && !options.json) print_timeline(result, *request.gpu);
    print_findings(result.report, "");
    if (!result.report.findings.empty() || !result.ending) return LearnersFault;
    if (result.ending->signal == 0) return result.ending->status;
    if (result.ending->signal != SIGINT && result.ending->signal != SIGPIPE)
        fmt::print(stderr, "hiplab: the program ended with {}.\n", result.ending->describe());
    return 128 + result.ending->signal;  // As a shell has it.
}

}  // namespace hiplab::cli
