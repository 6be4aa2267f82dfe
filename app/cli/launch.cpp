// hiplab launch
#include <fmt/core.h>

#include "base/os/files.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/inspecting.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/launch/runner_client.hpp"
#include "lab/report/png.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::cli {
namespace {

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
    if (result.waited_seconds > 0)
        fmt::print("Before that, it waited {} for the device.\n",
                   format_milliseconds(result.waited_seconds * 1e3));
    if (!device.is_gpu() || result.fits_in_cache())
        fmt::print("{}\n", device.is_gpu() ? lab::cache_caveat : lab::cpu_time_caveat);
}

void print_text(const lab::Result& result, bool is_checked) {
    print_heading(result, ", on " + result.request.device.name());
    if (!result.printed.empty()) {
        fmt::print("\nThe {} printed:\n{}{}", result.program ? "program" : "kernel", result.printed,
                   result.printed.ends_with('\n') ? "" : "\n");
        if (result.printed_more) fmt::print("(and more, which was not kept)\n");
    }
    if (!result.verdict) return;
    const bool is_lucky = result.verdict->wrong == 0 && !result.findings.empty();
    fmt::print("\n{}. {}\n",
               result.is_correct() ? "Correct"
               : is_lucky          ? "Right only by luck"
                                   : "Wrong",
               lab::explain_verdict(result));
    if (is_checked && result.findings.empty()) fmt::print("The checker found nothing wrong.\n");
    if (!result.program) print_timings(result);
}

// The result has the checker's findings, or why it could not run.
lab::Result check(lab::BlockingSession& session, const lab::Request& request, const Options& options,
                  Inspected& inspected) {
    lab::Result result = session.run(lab::inspection_of(request, {protocol::Inspection::Kind::Check}));
    if (result.trouble) throw_trouble(*result.trouble, options, result.request);
    if (const auto* report = result.insight_as<protocol::Report>())
        std::tie(result.findings, inspected.notes) = std::tie(report->findings, report->notes);
    return result;
}

lab::Result run(lab::BlockingSession& session, const lab::Request& request) {
    return session.run(request, [](const lab::Result& so_far) {
        fmt::print(
            stderr,
            "The kernel took {}. The serial CPU loop is still working out the answer to check it against.\n",
            format_milliseconds(so_far.timings.kernel.value().median));
    });
}

// A kernel with findings is kept from a GPU, which may be driving the desktop.
lab::Result check_and_run(lab::BlockingSession& session, const lab::Request& request, const Options& options,
                          Inspected& inspected) {
    if (!options.check || request.variant->is_library) return run(session, request);
    lab::Result checked = check(session, request, options, inspected);
    // A program has given its answer as it was checked.
    if (checked.program && !request.device.is_gpu()) return checked;
    if (checked.findings.empty()) return run(session, request);
    if (request.device.is_gpu() || !inspected.notes) return checked;
    // Whatever stops the real launch is what the checker has explained already.
    lab::Result result = run(session, request);
    result.findings = checked.findings;
    result.trouble.reset();
    return result;
}

}  // namespace

ExitStatus launch(const Options& options) {
    lab::Request request = make_request(options, read_lesson(options));
    with_flag("--output", options.output, [&](const std::string& file) {
        require_writable(file);
        std::error_code ignored;
        if (options.image && std::filesystem::equivalent(file, *options.image, ignored))
            throw InputError("that is the input picture, which would be lost.");
    });
    if (request.variant->is_program)
        refuse_route(options,
                     "this variant is a whole program, which runs on the machine that hiplab is on. `hiplab "
                     "export` writes it out, to build elsewhere.");
    request.options.previews = options.output.has_value();
    lab::Survey survey = survey_for(options);
    request.device = survey.choose(options.device.value_or(options.shuffle ? "cpu" : ""));
    with_flag("--shuffle", options.shuffle, [&](const std::string&) {
        if (request.device.is_gpu())
            throw InputError("only the CPU engine's order can be chosen. Leave out --device.");
    });
    if (!request.variant->has_shape() && (options.block || options.grid)) {
        fmt::print(stderr,
                   "hiplab: the {} chooses its own launch shape, so --block and --grid have no effect.\n",
                   request.variant->is_library ? "library" : "program");
    }
    if (request.device.is_gpu() && options.wavefront && !options.profile && !options.check) {
        fmt::print(stderr, "hiplab: --wavefront is for --device cpu. This GPU's have {} lanes.\n",
                   request.device.info.wavefront);
    }

    lab::BlockingSession session(std::move(survey));
    Inspected inspected{options.profile};
    const lab::Result result = check_and_run(session, request, options, inspected);
    if (result.trouble) throw_trouble(*result.trouble, options, request);
    if (options.output && !result.outputs.empty()) lab::save_png(result, *options.output);
    if (options.profile && (result.findings.empty() || result.verdict)) {
        inspected.profile = count(session, request);
        inspected.estimate =
            session.run(lab::inspection_of(request, {protocol::Inspection::Kind::Demand})).estimate;
    }
    if (options.json) {
        print_json(result, inspected);
    } else {
        print_text(result, inspected.notes.has_value());
        if (inspected.profile) print_profile(*inspected.profile, request.variant->source);
        if (inspected.estimate) print_estimate(*request.gpu, *inspected.estimate);
    }
    print_findings({result.findings, inspected.notes.value_or(std::vector<protocol::Finding>())},
                   request.variant->file);
    return result.is_correct() ? AllWell : LearnersFault;
}

}  // namespace hiplab::cli
