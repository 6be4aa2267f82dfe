#include "lab/teach/observation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lab/launch/program/schedule.hpp"
#include "lab/report/metrics.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::lab {
namespace {

using Kind = protocol::Inspection::Kind;
using Readings = std::map<std::string, Reading>;

// About a quarter of a second of counting. A launch with more is sampled.
constexpr double most_counted_instructions = 5e6;
constexpr std::size_t quoted_lines = 8, longest_read_line = 200;

Reading exactly(auto value) { return {static_cast<double>(value)}; }
Reading words(std::string text) { return {.text = std::move(text)}; }
double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

std::string as_name(std::string_view text) {
    std::string name = lower_case(text);
    std::ranges::replace_if(name, [](char letter) { return letter == '-' || letter == ' '; }, '_');
    return name;
}

void read_printed(const std::string& printed, Readings& readings) {
    static const std::regex named(R"(^([A-Za-z][\w ]*?) *[:=] *(-?\d+\.?\d*(e[-+]?\d+)?)( ms)?)"),
        number(R"(\d+)");
    std::vector<std::string> lines;
    std::vector<double> firsts;
    for (const std::string_view whole : split(printed, '\n')) {
        const std::string line(whole.substr(0, longest_read_line));
        if (line.empty()) continue;
        lines.push_back(line);
        std::smatch match;
        if (std::regex_search(line, match, number))
            firsts.push_back(course::parse_real(match.str()).value_or(0));
        if (std::regex_search(line, match, named))
            readings["printed_" + as_name(match.str(1) + match.str(4))] = {
                course::parse_real(match.str(2)).value_or(0)};
    }
    readings["printed_lines"] = exactly(lines.size());
    readings["printed_in_order"] = exactly(std::ranges::is_sorted(firsts));
    if (lines.size() > quoted_lines) {
        lines.resize(quoted_lines);
        lines.emplace_back("…");
    }
    readings["printed"] = words("\n```\n" + join(lines, "\n") + "\n```\n");
}

void read_output(const protocol::Preview& output, Readings& readings) {
    readings["first_" + output.name] = {output.value(0)};
    if (output.step != 1) return;
    double sum = 0, least = HUGE_VAL, most = -HUGE_VAL, set = 0;
    for (std::size_t cell = 0; cell < output.cells(); ++cell) {
        if (output.mark(cell) == protocol::Mark::Unwritten) continue;
        const double value = output.value(cell);
        sum += value;
        least = std::min(least, value);
        most = std::max(most, value);
        set += value != 0 ? 1 : 0;
    }
    readings.insert({{"sum_" + output.name, {sum}},
                     {"min_" + output.name, {least}},
                     {"max_" + output.name, {most}},
                     {"nonzero_" + output.name, {set}}});
}

Readings read_counts(const protocol::Profile& profile) {
    const protocol::Counts& counts = profile.total;
    const double fetched = counts.global_sectors() * protocol::sector_bytes;
    Readings readings;
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, double>>{
             {"load_requests", counts.load_requests},
             {"load_sectors", counts.load_sectors},
             {"store_requests", counts.store_requests},
             {"store_sectors", counts.store_sectors},
             {"requests", counts.global_requests()},
             {"sectors", counts.global_sectors()},
             {"sectors_per_request", ratio(counts.global_sectors(), counts.global_requests())},
             {"sectors_per_load", ratio(counts.load_sectors, counts.load_requests)},
             {"sectors_per_store", ratio(counts.store_sectors, counts.store_requests)},
             {"useful_bytes", counts.useful_bytes},
             {"fetched_bytes", fetched},
             {"useful_share", ratio(counts.useful_bytes, fetched)},
             {"shared_requests", counts.shared_requests},
             {"bank_conflicts", counts.bank_conflicts},
             {"branches", counts.branches},
             {"divergent_branches", counts.divergent_branches},
             {"instructions", counts.instructions},
             {"active_share", ratio(counts.active_lanes, counts.instructions * profile.wavefront)},
             {"atomics", counts.atomics},
             {"atomic_collisions", counts.atomic_collisions},
             {"float_operations", counts.flops},
             {"integer_operations", counts.integer_operations},
             {"barriers", counts.barriers}})
        readings[name] = {value, !profile.is_exact()};
    return readings;
}

Readings read_report(const protocol::Report& report) {
    const std::vector<protocol::Finding>& findings = report.findings;
    Readings readings{
        {"findings", exactly(findings.size())},
        {"notes", exactly(report.notes.size())},
        {"finding", words(findings.empty() ? "Nothing is found." : describe_finding(findings.front()))},
        {"finding_line", exactly(findings.empty() ? 0 : findings.front().line)},
        {"finding_threads", exactly(findings.empty() ? 0 : findings.front().repeats + 1)}};
    for (auto number = std::uint8_t{0}; number < static_cast<std::uint8_t>(protocol::FindingKind::Note);
         ++number) {
        const auto kind = static_cast<protocol::FindingKind>(number);
        readings[as_name(name_of(kind))] =
            exactly(std::ranges::count(findings, kind, &protocol::Finding::kind));
    }
    return readings;
}

Readings read_timeline(const std::vector<ProgramStep>& timeline) {
    using Step = protocol::Activity::Kind;
    Readings readings;
    for (const auto& [kind, count, bytes] :
         {std::tuple(Step::Allocate, "allocations", "allocated_bytes"),
          std::tuple(Step::Upload, "uploads", "uploaded_bytes"),
          std::tuple(Step::Download, "downloads", "downloaded_bytes"), std::tuple(Step::Launch, "launches", ""),
          std::tuple(Step::Free, "frees", ""), std::tuple(Step::Wait, "waits", "")}) {
        double steps = 0, moved = 0;
        for (const ProgramStep& step : timeline) {
            steps += step.activity.kind == kind ? 1 : 0;
            moved += step.activity.kind == kind ? static_cast<double>(step.activity.bytes) : 0;
        }
        readings[count] = {steps};
        if (*bytes != '\0') readings[bytes] = {moved};
    }
    std::set<std::uint32_t> streams;
    for (const ProgramStep& step : timeline) {
        if (step.activity.kind == Step::Launch) streams.insert(step.activity.stream);
    }
    readings["streams"] = exactly(streams.size());
    readings["elapsed_ms"] = {elapsed_ms(timeline), true};
    readings["hidden_share"] = {hidden_share(timeline), true};
    return readings;
}

Readings read_times(const Plan& plan, double kernel, double upload, double download, bool is_estimated) {
    return {{"kernel_ms", {kernel, is_estimated}},
            {"upload_ms", {upload, is_estimated}},
            {"download_ms", {download, is_estimated}},
            {"total_ms", {upload + kernel + download, is_estimated}},
            {"gb_per_s", {ratio(plan.bytes, kernel * 1e6), is_estimated}},
            {"gflop_per_s", {ratio(plan.flops, kernel * 1e6), is_estimated}}};
}

Readings read_estimate(const estimate::Gpu& gpu, const estimate::Estimate& estimate) {
    const estimate::Occupancy& occupancy = estimate.occupancy;
    return {{"reason", words(estimate.reason)},
            {"limit", words(lower_case(describe_limit(estimate.limit).first))},
            {"occupancy", {occupancy.wavefront_slots == 0 ? 0 : occupancy.share()}},
            {"occupancy_limit", words(std::string(name_of(occupancy.limit)))},
            {"blocks_per_unit", exactly(occupancy.blocks())},
            {"compute_units", {gpu.compute_units}},
            {"unit_threads", {gpu.unit_threads}},
            {"unit_shared_bytes", {gpu.unit_shared_bytes}},
            {"peak_gb_per_s", {gpu.memory_gb_per_s}},
            {"peak_gflop_per_s", {gpu.peak_gflops()}},
            {"profile", words(gpu.label())}};
}

bool is_of_run(const std::string& name) {
    static const std::regex names(
        "correct|wrong|unwritten|verdict|loop_ms|printed.*|(first|sum|min|max|nonzero)_.+");
    return std::regex_match(name, names);
}

void require_no_finding(const Result& result) {
    if (!result.findings.empty()) throw Unobserved(describe_finding(result.findings.front()));
}

}  // namespace

Observation::Observation(ResultSource& source, Request request, std::optional<Result> ran)
    : source_(source), request_(std::move(request)), ran_(std::move(ran)), known_(of_plan()) {
    request_.options.previews = true;
}

Reading Observation::read(const std::string& name) {
    // Each reader names its figures when given nothing, which tells what must be run for this one.
    const std::vector<std::pair<Readings, Readings (Observation::*)()>> parts{
        {read_times({}, 0, 0, 0, false), &Observation::of_time},
        {read_estimate({}, {}), &Observation::of_estimate},
        {read_counts({}), &Observation::of_counts},
        {read_report({}), &Observation::of_check},
        {request_.variant->is_program ? read_timeline({}) : Readings(), &Observation::of_timeline}};
    if (!known_.contains(name) && is_of_run(name)) known_.merge(of_run());
    std::vector<std::string> names{"correct", "wrong", "unwritten", "verdict", "loop_ms", "printed"};
    for (const auto& [offered, part] : parts) {
        if (!known_.contains(name) && offered.contains(name)) known_.merge((this->*part)());
        for (const auto& [other, reading] : offered) names.push_back(other);
    }
    if (const auto found = known_.find(name); found != known_.end()) return found->second;
    if (is_of_run(name)) {
        require_no_finding(ran());
        throw Unobserved(name.starts_with("printed_")
                             ? fmt::format("No line \"{}: NUMBER\" was printed.", name.substr(8))
                             : "The launch gave no " + name + ".");
    }
    for (const auto& [other, reading] : known_) names.push_back(other);
    throw InputError(fmt::format("unknown figure '{}': did you mean '{}'?", name, nearest_name(name, names)));
}

Result Observation::run(const Request& request) {
    Result result = source_.run(request);
    if (result.trouble) throw Unobserved(result.trouble->reason, result.trouble);
    return result;
}

const Result& Observation::ran() {
    if (!ran_) ran_ = run(request_);
    return *ran_;
}

const Result& Observation::estimated() {
    if (!estimated_) estimated_ = run(inspection_of(request_, {Kind::Demand}));
    require_no_finding(*estimated_);
    return *estimated_;
}

const protocol::Report& Observation::checked() {
    if (checked_) return *checked_;
    if (request_.variant->is_library) return checked_.emplace();
    Result result = run(inspection_of(request_, {Kind::Check}));
    const auto* report = result.insight_as<protocol::Report>();
    checked_ = report != nullptr ? *report : protocol::Report{result.findings};
    if (!ran_ && result.program && !request_.device.is_gpu()) ran_ = std::move(result);
    return *checked_;
}

Readings Observation::of_plan() const {
    Readings readings;
    for (const auto& [name, value] : launch_variables(request_)) readings[name] = {value};
    const Plan plan = make_plan(request_);
    readings.insert(
        {{"bytes", {plan.bytes}},
         {"flops", {plan.flops}},
         {"wavefront", exactly(request_.options.wavefront)},
         {"measured", exactly(request_.device.is_gpu())},
         {"gpu", words(request_.device.is_gpu() ? request_.device.info.name : request_.gpu->label())}});
    if (!request_.variant->has_shape()) return readings;
    readings.insert({{"grid_x", exactly(plan.grid.x)},
                     {"grid_y", exactly(plan.grid.y)},
                     {"grid_z", exactly(plan.grid.z)},
                     {"blocks", exactly(plan.grid.volume())},
                     {"block_threads", exactly(request_.block.volume())},
                     {"threads", exactly(plan.coverage.threads)},
                     {"elements", exactly(plan.coverage.elements)},
                     {"idle", exactly(plan.coverage.idle)},
                     {"missing", exactly(plan.coverage.missing)},
                     {"launches", exactly(plan.launches)}});
    return readings;
}

Readings Observation::of_run() {
    const Result& result = ran();
    Readings readings{{"correct", exactly(result.verdict && result.verdict->wrong == 0)}};
    read_printed(result.printed, readings);
    for (const protocol::Preview& output : result.outputs) read_output(output, readings);
    if (!result.verdict) return readings;
    readings.insert({{"wrong", exactly(result.verdict->wrong)},
                     {"unwritten", exactly(result.verdict->unwritten)},
                     {"verdict", words(explain_verdict(result))},
                     {"loop_ms", {result.verdict->loop_milliseconds}}});
    return readings;
}

Readings Observation::of_time() {
    const Plan plan = make_plan(request_);
    if (request_.device.is_gpu() && !request_.variant->is_program) {
        require_no_finding(ran());
        const protocol::Timings& timings = ran().timings;
        return read_times(plan, timings.kernel.value().median, timings.upload.value().median,
                          timings.download.value().median, false);
    }
    const estimate::Estimate& estimate = estimated().estimate.value();
    return read_times(plan, estimate.kernel_ms, estimate.upload_ms, estimate.download_ms, true);
}

Readings Observation::of_estimate() { return read_estimate(*request_.gpu, estimated().estimate.value()); }

Readings Observation::of_counts() {
    if (request_.variant->is_library) throw Unobserved("A library's kernels cannot be counted.");
    const auto count = [&](Kind kind) {
        const Result result = run(inspection_of(request_, {kind}));
        require_no_finding(result);
        return std::get<protocol::Profile>(result.insight.value());
    };
    const protocol::Profile sample = count(Kind::Sample);
    const bool is_enough = sample.is_exact() || sample.total.instructions > most_counted_instructions ||
                           request_.variant->is_program;
    return read_counts(is_enough ? sample : count(Kind::Count));
}

Readings Observation::of_check() { return read_report(checked()); }

Readings Observation::of_timeline() { return read_timeline(estimated().program->timeline); }

bool rests_on_clock(std::string_view name) {
    return name.ends_with("loop_ms") ||
           (name.find("printed_") != std::string_view::npos && name.ends_with("_ms"));
}

}  // namespace hiplab::lab
