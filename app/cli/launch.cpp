// hiplab launch
#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/export.hpp"
#include "lab/operator.hpp"
#include "lab/wording.hpp"

namespace hiplab::cli {
namespace {

lab::Result run(lab::Survey survey, const lab::Request& request) {
    lab::Result result;
    lab::Operator runner(std::move(survey), {.report = [&](const lab::Result& latest) { result = latest; },
                                             .progress = [](const protocol::Progress&) {},
                                             .abandon = [](double) { return false; }});
    runner.launch(1, request);
    if (runner.awaits_verdict()) runner.collect_verdicts(3);
    if (runner.awaits_verdict() && result.timings.kernel) {
        fmt::print(
            stderr,
            "The kernel took {}. The serial CPU loop is still working out the answer to check it against.\n",
            format_milliseconds(result.timings.kernel->median));
    }
    while (runner.awaits_verdict()) runner.collect_verdicts(60);
    return result;
}

[[noreturn]] void throw_trouble(const lab::Trouble& trouble, const Options& options,
                                const lab::Request& request) {
    std::vector<std::string> typed;
    if (options.size) typed.push_back("--size " + *options.size);
    if (options.image && !options.size) typed.push_back("--image " + *options.image);
    const std::string where = request.device.is_gpu() ? request.device.name() : "this machine";
    if (trouble.cause == lab::Trouble::Cause::TooLarge) {
        throw InputError(fmt::format("{} is too large for {}: {}. Choose a smaller --size.",
                                     typed.empty() ? "the default size" : typed[0], where, trouble.reason));
    }
    if (trouble.cause != lab::Trouble::Cause::TooSlow) throw MachineError(trouble.reason);
    if (options.grid) typed.push_back("--grid " + *options.grid);
    throw InputError(
        fmt::format("{} is too much work for {}: {}. Choose a smaller --size{}, or raise --timeout.",
                    typed.empty() ? "the default size" : join(typed, " with "), where, trouble.reason,
                    options.grid ? " or --grid" : ""));
}

void print_timings(const lab::Result& result) {
    const auto print_row = [](const char* name, const std::optional<protocol::Timing>& timing,
                              const std::string& remark) {
        if (!timing) return;
        fmt::print("  {:<10}{:>11}  {:<16}{}\n", name, format_milliseconds(timing->median), remark,
                   lab::describe_spread(*timing));
    };
    const lab::Device& device = result.request.device;
    fmt::print("\nMeasured {}:\n", device.where());
    print_row("compile", result.timings.compile, "");
    print_row("upload", result.timings.upload, "");
    print_row("kernel", result.timings.kernel, lab::describe_rate(result));
    print_row("download", result.timings.download, "");
    if (result.verdict)
        print_row("CPU loop", protocol::Timing{.median = result.verdict->loop_milliseconds, .samples = 1},
                  "one core");
    if (!device.is_gpu() || result.fits_in_cache())
        fmt::print("{}\n", device.is_gpu() ? lab::cache_caveat : lab::cpu_time_caveat);
}

void print_text(const lab::Result& result) {
    const lab::Request& request = result.request;
    fmt::print("{}, {}, size {}, on {}\n", request.lesson->id, request.variant->id, lab::describe_size(request),
               request.device.name());
    if (!request.variant->is_library)
        fmt::print("Grid {}, block {}. ", format_shape(result.plan.grid), format_shape(request.block));
    fmt::print("{}\n", lab::describe_coverage(request, result.plan.coverage));
    if (!result.printed.empty()) {
        fmt::print("\nThe kernel printed:\n{}{}", result.printed, result.printed.ends_with('\n') ? "" : "\n");
        if (result.printed_more) fmt::print("(and more, which was not kept)\n");
    }
    if (!result.verdict) return;
    fmt::print("\n{}. {}\n", result.is_correct() ? "Correct" : "Wrong", lab::explain_verdict(result));
    print_timings(result);
}

// In the form that editors follow to the line.
void print_findings(const lab::Result& result) {
    std::fflush(stdout);
    for (const protocol::Finding& finding : result.findings) {
        const std::string place =
            finding.line == 0 ? "hiplab" : fmt::format("{}:{}", result.request.variant->file, finding.line);
        fmt::print(stderr, "{}: {}: {}\n{}{}", place, name_of(finding.kind), finding.message, finding.detail,
                   finding.detail.empty() || finding.detail.ends_with('\n') ? "" : "\n");
    }
}

}  // namespace

ExitStatus launch(const Options& options) {
    const course::Course course(data_folder());
    lab::Request request = make_request(options, course.lesson(options.lesson.value_or("")));
    with_flag("--output", options.output, [](const std::string& file) { require_writable(file); });
    request.options.previews = options.output.has_value();
    lab::Survey survey = survey_for(options);
    request.device = survey.choose(options.device.value_or(""));
    if (request.variant->is_library && (options.block || options.grid)) {
        fmt::print(stderr,
                   "hiplab: the library chooses its own launch shape, so --block and --grid have no effect.\n");
    }
    if (request.device.is_gpu() && options.wavefront) {
        fmt::print(stderr, "hiplab: --wavefront is for --device cpu. This GPU's have {} lanes.\n",
                   request.device.info.wavefront);
    }

    const lab::Result result = run(std::move(survey), request);
    if (result.trouble) throw_trouble(*result.trouble, options, request);
    if (options.output && !result.outputs.empty()) lab::save_png(result.outputs.front(), *options.output);
    if (options.json) {
        print_json(result);
    } else {
        print_text(result);
    }
    print_findings(result);
    return result.is_correct() ? AllWell : LearnersFault;
}

}  // namespace hiplab::cli
