#include "lab/launch/program_launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/os/files.hpp"
#include "base/os/scratch_folder.hpp"
#include "lab/launch/program/program.hpp"

namespace hiplab::lab {
namespace {

using Kind = protocol::Inspection::Kind;
using protocol::Activity;

std::string whole_text(const course::Expression& value, const course::Variables& variables) {
    return fmt::format("{:.0f}", std::ceil(value.evaluate(variables)));
}

ProgramRequest make_program_request(const Request& request, const std::filesystem::path& file) {
    ProgramRequest program{
        .files = {file},
        .defines = program_defines(request),
        .arguments = program_arguments(request),
        .device = request.device,
        .options = {.wavefront = request.options.wavefront, .shuffle = request.options.shuffle},
        .timeout_seconds = request.timeout_seconds,
        .gpu = request.gpu,
        .input = ""};
    if (const auto& inspection = request.options.inspection)
        (inspection->kind == Kind::Check ? program.options.check : program.options.timeline) = true;
    return program;
}

// The times are sums over the whole program. The rest is of its longest launch.
estimate::Estimate add_up(const std::vector<ProgramStep>& timeline) {
    const auto longest = std::ranges::max_element(
        timeline, {}, [](const ProgramStep& step) { return step.estimate ? step.estimate->kernel_ms : 0; });
    estimate::Estimate sum{.reason = "The program launches no kernel."};
    if (longest != timeline.end() && longest->estimate) sum = *longest->estimate;
    sum.kernel_ms = 0;
    for (const ProgramStep& step : timeline) {
        const Activity::Kind kind = step.activity.kind;
        if (kind == Activity::Kind::Launch) sum.kernel_ms += step.estimated_ms.value_or(0);
        if (kind == Activity::Kind::Upload) sum.upload_ms += step.estimated_ms.value_or(0);
        if (kind == Activity::Kind::Download) sum.download_ms += step.estimated_ms.value_or(0);
    }
    return sum;
}

protocol::Profile add_counts(const std::vector<ProgramStep>& timeline) {
    protocol::Profile sum;
    for (const ProgramStep& step : timeline) {
        if (step.activity.profile) sum.add(*step.activity.profile);
    }
    return sum;
}

}  // namespace

std::vector<std::string> program_defines(const Request& request) {
    const course::Variables variables = launch_variables(request);
    std::vector<std::string> defines;
    for (const auto& [name, value] : request.variant->defines)
        defines.push_back(name + "=" + whole_text(value, variables));
    return defines;
}

std::vector<std::string> program_arguments(const Request& request) {
    const course::Variables variables = launch_variables(request);
    std::vector<std::string> arguments;
    for (const std::string& argument : request.variant->task.kernel.arguments) {
        const std::optional<course::Expression> real = course::float_argument(argument);
        arguments.push_back(real ? fmt::format("{}", real->evaluate(variables))
                                 : whole_text({argument}, variables));
    }
    return arguments;
}

void launch_program(Result& result, const std::function<bool()>& abandon) {
    const Request& request = result.request;
    result.plan = make_plan(request);
    const auto& inspection = request.options.inspection;
    const auto asks = [&](Kind kind) { return inspection && inspection->kind == kind; };
    const bool counts = asks(Kind::Sample) || asks(Kind::Count);
    if (inspection && !asks(Kind::Check) && !asks(Kind::Demand) && !counts) {
        result.trouble = {Trouble::Cause::Machine,
                          "this view is of one launch, and a whole program has its own"};
        return;
    }
    // The text may be an edit that is in no file.
    const ScratchFolder scratch;
    const std::filesystem::path file = scratch.path / std::filesystem::path(request.variant->file).filename();
    write_file(file, request.variant->source);
    const auto program =
        std::make_shared<ProgramResult>(run_program(make_program_request(request, file), abandon));
    if (program->cancelled) {
        result.trouble = {Trouble::Cause::Cancelled, "the launch was cancelled"};
        return;
    }
    for (auto* list : {&program->report.findings, &program->report.notes}) {
        for (protocol::Finding& finding : *list) finding.file.clear();
    }
    result.program = program;
    result.printed = program->output;
    result.printed_more = program->output_cut;
    result.timings.compile = {.median = program->build_seconds * 1e3, .samples = 1};
    if (!asks(Kind::Check) || !program->ending) result.findings = program->report.findings;
    if (!program->ending) return;

    result.verdict = {.elements = 1, .wrong = program->ending->succeeded() ? 0U : 1U};
    if (asks(Kind::Check)) result.insight = program->report;
    if (asks(Kind::Demand)) result.estimate = add_up(program->timeline);
    if (counts) result.insight = add_counts(program->timeline);
}

}  // namespace hiplab::lab
