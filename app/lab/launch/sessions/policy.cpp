#include "lab/launch/sessions/policy.hpp"

#include <algorithm>

namespace hiplab::lab {
namespace {

using protocol::Finding;
using protocol::FindingKind;

// About a quarter of a second of counting.
constexpr double instructions_in_a_moment = 5e6;

}  // namespace

bool may_harm(const Request& request) {
    return std::ranges::count(request.lesson->variants, request.variant) == 0 ||
           (request.variant->flaw && request.variant->flaw->finding);
}

Check::Check(const Request& launch, bool at_own_size)
    : request(inspection_of(at_own_size ? launch : at_small_size(launch), {protocol::Inspection::Kind::Check})),
      has_own_size(at_own_size) {
    // At another size, a seed would not give the launch's order anyway.
    if (!at_own_size) request.options.shuffle.reset();
}

void Check::accept(const Result& result) {
    trouble = result.trouble;
    has_report = result.insight.has_value();
    if (const auto* report = result.insight_as<protocol::Report>())
        std::tie(findings, notes) = std::tie(report->findings, report->notes);
    findings.insert(findings.end(), result.findings.begin(), result.findings.end());
}

bool Check::has_run() const {
    return !trouble && (has_report || std::ranges::none_of(findings, &Finding::keeps_from_running));
}

bool Check::covers(const Request& launch) const {
    return request.variant == launch.variant && request.block == launch.block &&
           request.knobs == launch.knobs && request.options.wavefront == launch.options.wavefront &&

           (!has_own_size || (request.size == launch.size && request.grid == launch.grid &&
                              request.options.shuffle == launch.options.shuffle));
}

void Check::add_to(Result& launch) const {
    // A GPU's compiler may take what the engine cannot, which is no fault of the kernel's.
    if (!has_run() || findings.empty() || std::ranges::any_of(launch.findings, &Finding::keeps_from_running))
        return;
    std::vector<Finding> all = findings;
    for (Finding& own : launch.findings) {
        // The stray access that the check names is what made the launch fault.
        const auto is_same = [&](const Finding& found) {
            return found.kind == own.kind ||
                   (own.kind == FindingKind::Fault && found.kind == FindingKind::OutOfBounds);
        };
        if (std::ranges::none_of(findings, is_same)) all.push_back(std::move(own));
    }
    launch.findings = std::move(all);
}

bool is_worth_counting_in_full(const Request& request, const protocol::Profile& sample, Patience patience) {
    if (!executor_of(*request.variant).counts_in_full) return false;
    const bool had_real_data = std::ranges::all_of(
        make_problem(request, {}).buffers,
        [](const protocol::Buffer& buffer) { return buffer.bytes() <= protocol::sampled_bytes; });
    if (sample.is_exact() && had_real_data) return false;
    return patience == Patience::TimeLimit || sample.total.instructions <= instructions_in_a_moment;
}

bool is_measured(const Request& request) { return request.device.is_gpu() && request.variant->has_buffers(); }

Request for_times(const Request& request) {
    return is_measured(request) ? request : inspection_of(request, {protocol::Inspection::Kind::Demand});
}

std::optional<Times> times_of(const Result& result) {
    if (is_measured(result.request)) {
        const protocol::Timings& timings = result.timings;
        if (!timings.upload || !timings.kernel || !timings.download) return std::nullopt;
        return Times{timings.upload->median, timings.kernel->median, timings.download->median};
    }
    if (!result.estimate) return std::nullopt;
    return Times{result.estimate->upload_ms, result.estimate->kernel_ms, result.estimate->download_ms, true};
}

}  // namespace hiplab::lab
