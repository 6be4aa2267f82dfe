#include "cli/json.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "lab/launch/program/schedule.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::cli {
namespace {

using Json = nlohmann::ordered_json;

// File names and what a kernel prints need not be UTF-8.
std::string to_text(const Json& document) {
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void print(const Json& document) { fmt::print("{}", to_text(document)); }

template <class T>
Json or_null(const std::optional<T>& value, const auto& convert) {
    return value ? Json(convert(*value)) : Json();
}

Json or_null(const std::optional<double>& value) { return or_null(value, std::identity()); }

Json shape_json(protocol::Dim3 shape) { return {shape.x, shape.y, shape.z}; }

Json device_json(const lab::Device& device) {
    return {{"id", device.id()},
            {"name", device.name()},
            {"backend", name_of(device.backend)},
            {"architecture", device.info.architecture},
            {"memory_bytes", device.info.memory},
            {"compute_units", device.info.compute_units},
            {"wavefront", device.info.wavefront}};
}

void add_timings(const lab::Result& result, Json& document) {
    const protocol::Timings& timings = result.timings;
    for (const auto& [name, timing] :
         {std::pair("compile", timings.compile), std::pair("upload", timings.upload),
          std::pair("kernel", timings.kernel), std::pair("download", timings.download)}) {
        document["timings_ms"][name] =
            or_null(timing, [](const protocol::Timing& time) { return time.median; });
        document["spread_ms"][name] = or_null(timing, [](const protocol::Timing& time) {
            return Json{{"lower_quartile", time.lower_quartile},
                        {"upper_quartile", time.upper_quartile},
                        {"samples", time.samples}};
        });
    }
    document["timings_ms"]["cpu_loop"] =
        or_null(result.verdict, [](const protocol::Verdict& verdict) { return verdict.loop_milliseconds; });
    document["timings_are"] = "measured " + result.request.device.where();
    document["waited_ms"] = result.waited_seconds * 1e3;
    document["gb_per_s"] = or_null(result.gigabytes_per_second());
    document["gflop_per_s"] = or_null(result.gigaflops());
    document["fits_in_cache"] = result.request.device.is_gpu() ? Json(result.fits_in_cache()) : Json();
}

void add_verdict(const lab::Result& result, Json& document) {
    document["correct"] = result.is_correct();
    for (const char* key : {"elements", "wrong_elements", "unwritten_elements", "first_wrong"})
        document[key] = nullptr;
    if (!result.verdict) return;
    document["elements"] = result.verdict->elements;
    document["wrong_elements"] = result.verdict->wrong;
    document["unwritten_elements"] = result.verdict->unwritten;
    document["first_wrong"] = or_null(result.verdict->first_wrong, [&](const protocol::WrongElement& first) {
        return Json{{"buffer", result.request.variant->task.buffers.at(first.buffer).name},
                    {"index", first.index},
                    {"expected", first.expected},
                    {"got", first.unwritten ? Json() : Json(first.got)},
                    {"unwritten", first.unwritten}};
    });
    document["verdict"] = lab::explain_verdict(result);
}

Json findings_json(const std::vector<protocol::Finding>& findings) {
    const auto text_or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    const auto line_or_null = [](std::uint32_t line) { return line == 0 ? Json() : Json(line); };
    Json list = Json::array();
    for (const protocol::Finding& finding : findings) {
        Json threads = Json::array();
        for (const protocol::Culprit& culprit : finding.threads)
            threads.push_back({{"block", shape_json(culprit.block_idx)},
                               {"thread", shape_json(culprit.thread_idx)},
                               {"line", line_or_null(culprit.line)}});
        list.push_back({{"kind", name_of(finding.kind)},
                        {"line", line_or_null(finding.line)},
                        {"message", finding.message},
                        {"detail", finding.detail},
                        {"file", text_or_null(finding.file)},
                        {"variable", text_or_null(finding.variable)},
                        {"index", or_null(finding.index, std::identity())},
                        {"bound", or_null(finding.bound, std::identity())},
                        {"threads", threads},
                        {"repeats", finding.repeats},
                        {"mend", text_or_null(finding.mend)}});
    }
    return list;
}

// What was asked for, and any findings.
Json launch_json(const lab::Result& result) {
    const lab::Request& request = result.request;
    Json document{{"lesson", request.lesson->id}, {"variant", request.variant->id}};
    document["size"] = request.lesson->size_names.size() == 2 ? Json{request.size.width, request.size.height}
                                                              : Json::array({request.size.width});
    constexpr protocol::Dim3 unknown{0, 0, 0};
    document["grid"] = shape_json(request.variant->has_shape() ? result.plan.grid : unknown);
    document["block"] = shape_json(request.variant->has_shape() ? request.block : unknown);
    document["launches"] = result.plan.launches;
    const lab::Coverage& coverage = result.plan.coverage;
    document["threads"] = {{"total", coverage.threads}, {"idle", coverage.idle}, {"missing", coverage.missing}};
    document["findings"] = findings_json(result.findings);
    return document;
}

Json counts_json(const protocol::Counts& counts, std::uint32_t wavefront) {
    const auto whole = [](double count) {
        return static_cast<std::uint64_t>(std::min(std::round(count), 1e19));
    };
    return {{"global_load_requests", whole(counts.load_requests)},
            {"global_load_sectors", whole(counts.load_sectors)},
            {"global_store_requests", whole(counts.store_requests)},
            {"global_store_sectors", whole(counts.store_sectors)},
            {"useful_bytes", whole(counts.useful_bytes)},
            {"fetched_bytes", whole(counts.global_sectors() * protocol::sector_bytes)},
            {"shared_requests", whole(counts.shared_requests)},
            {"shared_bank_conflicts", whole(counts.bank_conflicts)},
            {"branches", whole(counts.branches)},
            {"divergent_branches", whole(counts.divergent_branches)},
            {"active_lanes",
             counts.instructions == 0 ? Json() : Json(counts.active_lanes / counts.instructions / wavefront)},
            {"atomics", whole(counts.atomics)},
            {"atomic_collisions", whole(counts.atomic_collisions)},
            {"float_operations", whole(counts.flops)},
            {"integer_operations", whole(counts.integer_operations)}};
}

Json profile_json(const protocol::Profile& profile) {
    Json counters = counts_json(profile.total, profile.wavefront);
    counters.update({{"exact", profile.is_exact() && !profile.misses_recursion},
                     {"blocks_counted", profile.blocks_counted},
                     {"wavefront", profile.wavefront},
                     {"lines", Json::array()}});
    for (const auto& [line, counts] : profile.lines) {
        counters["lines"].push_back(Json{{"line", line}});
        counters["lines"].back().update(counts_json(counts, profile.wavefront));
    }
    return counters;
}

Json estimate_json(const estimate::Gpu& gpu, const std::optional<estimate::Estimate>& found) {
    if (!found) return nullptr;
    Json document{{"gpu", gpu.id},
                  {"gpu_name", gpu.name},
                  {"calibrated", gpu.calibrated},
                  {"kernel_ms", found->kernel_ms},
                  {"limited_by", name_of(found->limit)},
                  {"reason", found->reason},
                  {"upload_ms", found->upload_ms},
                  {"download_ms", found->download_ms},
                  {"median_error_on_h100", estimate::median_error()}};
    for (const estimate::Term& term : found->terms)
        document["terms_ms"][std::string(name_of(term.limit))] = term.milliseconds;
    if (found->limit == estimate::Limit::Library) return document;
    document["device_memory_bytes"] = found->memory_bytes;
    document["occupancy"] = {{"share", found->occupancy.share()},
                             {"blocks_per_unit", found->occupancy.blocks()},
                             {"limited_by", name_of(found->occupancy.limit)}};
    return document;
}

Json trials_json(const std::vector<lab::Trial>& trials) {
    Json list = Json::array();
    for (const lab::Trial& trial : trials)
        list.push_back({{"name", trial.name}, {"passed", trial.passed}, {"detail", trial.detail}});
    return list;
}

Json sweep_json(const lab::Sweep& sweep) {
    const lab::Request& first = sweep.points.front().request;
    return {{"lesson", first.lesson->id},
            {"kind", sweep.is_measured() ? "measured" : "estimated"},
            {"gpu", sweep.is_measured() ? first.device.id() : first.gpu->id}};
}

Json point_json(const lab::Sweep::Point& point) {
    Json row = launch_json({.request = point.request, .plan = make_plan(point.request)});
    for (const char* key : {"lesson", "threads", "findings"}) row.erase(key);
    row.update({{"kernel_ms", or_null(point.kernel_ms)},
                {"with_copies_ms", or_null(point.total_ms)},
                {"cpu_loop_ms", or_null(point.loop_ms)},
                {"limited_by", point.limited_by.empty() ? Json() : Json(point.limited_by)},
                {"problem", point.problem.empty() ? Json() : Json(point.problem)}});
    return row;
}

}  // namespace

void print_json(const course::Course& course) {
    Json list = Json::array();
    for (const auto& lesson : course.lessons) {
        Json variants = Json::array(), broken = Json::array(), knobs = Json::array(), steps = Json::array(),
             exercises = Json::array();
        for (const course::Step& step : lesson->guide.steps) steps.push_back(step.id);
        for (const course::Exercise& exercise : lesson->guide.exercises) exercises.push_back(exercise.id);
        for (const auto& variant : lesson->variants) {
            if (const std::optional<course::Flaw>& flaw = variant->flaw) {
                broken.push_back({{"id", variant->id},
                                  {"gives", flaw->finding ? name_of(*flaw->finding) : "wrong-result"},
                                  {"settings", flaw->settings}});
            } else {
                variants.push_back(variant->id);
            }
            for (const course::Knob& knob : variant->knobs) {
                const auto number = [&](double value) {
                    return knob.is_whole ? Json(std::llround(value)) : Json(value);
                };
                knobs.push_back({{"id", knob.id},
                                 {"variant", variant->id},
                                 {"default", number(knob.initial)},
                                 {"min", number(knob.min)},
                                 {"max", number(knob.max)}});
            }
        }
        list.push_back({{"id", lesson->id},
                        {"title", lesson->title},
                        {"summary", lesson->summary},
                        {"variants", variants},
                        {"broken_variants", broken},
                        {"knobs", knobs},
                        {"steps", steps},
                        {"exercises", exercises}});
    }
    print(list);
}

void print_json(const std::vector<lab::Device>& devices) {
    Json list = Json::array();
    for (const lab::Device& device : devices) list.push_back(device_json(device));
    print(list);
}

void print_json(const std::vector<lab::Check>& checks, bool usable,
                const std::optional<lab::SelfTest>& self_test) {
    Json list = Json::array();
    for (const lab::Check& check : checks) {
        constexpr std::array states{"found", "absent", "missing"};
        list.push_back({{"name", check.name},
                        {"state", states.at(static_cast<std::size_t>(check.state))},
                        {"detail", check.detail},
                        {"mend", check.mend.empty() ? Json() : Json(check.mend)}});
    }
    Json document{{"usable", usable}, {"checks", list}};
    if (self_test) {
        Json trials = Json::array();
        for (const lab::SelfTest::Trial& trial : self_test->trials) {
            trials.push_back({{"lesson", trial.lesson},
                              {"variant", trial.variant},
                              {"size", trial.size},
                              {"passed", trial.passed},
                              {"detail", trial.detail},
                              {"kernel_ms", or_null(trial.kernel_milliseconds)}});
        }
        document["self_test"] = {{"device", self_test->device.id()},
                                 {"passed", self_test->failures() == 0},
                                 {"report", self_test->report},
                                 {"trials", trials}};
    }
    print(document);
}

void print_json(const lab::Result& result, const Inspected& inspected) {
    Json document = launch_json(result);
    document["device"] = result.request.device.id();
    add_verdict(result, document);
    add_timings(result, document);
    document["printed"] = result.printed;
    document["printed_more"] = result.printed_more;
    document["checked"] = inspected.notes.has_value();
    if (inspected.notes) document["notes"] = findings_json(*inspected.notes);
    if (inspected.is_profiled) {
        document["counters"] = or_null(inspected.profile, profile_json);
        document["estimate"] = estimate_json(*result.request.gpu, inspected.estimate);
    }
    print(document);
}

std::string report_json(const lab::ProgramRequest& request, const lab::ProgramResult& result) {
    const std::optional<Ending>& ending = result.ending;
    Json document{{"findings", findings_json(result.report.findings)},
                  {"notes", findings_json(result.report.notes)},
                  {"checked", request.options.check},
                  {"device", request.device.id()},
                  {"status", ending && ending->signal == 0 ? Json(ending->status) : Json()},
                  {"signal", ending && ending->signal != 0 ? Json(ending->signal) : Json()},
                  {"warnings", result.warnings},
                  {"build_seconds", result.build_seconds},
                  {"run_seconds", result.run_seconds}};
    if (request.input) document.update({{"output", result.output}, {"output_cut", result.output_cut}});
    if (request.options.timeline)
        document.update({{"timeline", Json::array()},
                         {"timeline_cut", result.timeline_cut},
                         {"estimated_elapsed_ms", lab::elapsed_ms(result.timeline)},
                         {"hidden_share", lab::hidden_share(result.timeline)}});
    for (const auto& [activity, estimated_ms, estimate, start_ms, end_ms] : result.timeline) {
        constexpr std::array kinds{"allocate", "free",   "upload",  "download", "copy",
                                   "fill",     "launch", "library", "wait"};
        Json step{{"kind", kinds.at(static_cast<std::size_t>(activity.kind))},
                  {"name", activity.name},
                  {"file", activity.file},
                  {"line", activity.line},
                  {"stream", activity.stream},
                  {"bytes", activity.bytes},
                  {"start_ms", activity.start_ms},
                  {"end_ms", activity.end_ms},
                  {"pinned", activity.is_pinned},
                  {"estimated_ms", or_null(estimated_ms)},
                  {"estimated_start_ms", start_ms},
                  {"estimated_end_ms", end_ms}};
        if (activity.kind == protocol::Activity::Kind::Launch) {
            step.update({{"grid", shape_json(activity.grid)},
                         {"block", shape_json(activity.block)},
                         {"counters", or_null(activity.profile, profile_json)},
                         {"estimate", estimate_json(*request.gpu, estimate)}});
        }
        document["timeline"].push_back(step);
    }
    return to_text(document);
}

void print_estimate_json(const lab::Result& result) {
    Json document = launch_json(result);
    document["estimate"] = estimate_json(*result.request.gpu, result.estimate);
    print(document);
}

void print_json(const lab::Sweep& sweep) {
    Json document = sweep_json(sweep);
    document["conclusion"] = lab::conclude(sweep);
    for (const lab::Sweep::Point& point : sweep.points) document["points"].push_back(point_json(point));
    print(document);
}

void print_json(const std::vector<lab::Benchmark>& benches) {
    Json list = Json::array();
    for (const lab::Benchmark& bench : benches) {
        Json document = sweep_json(bench.sweep);
        document["ceiling"] = {{"gb_per_s", bench.ceiling.gb_per_s},
                               {"gflop_per_s", bench.ceiling.gflop_per_s}};
        document["fits_in_cache"] = bench.fits_in_cache();
        for (const lab::Benchmark::Row& row : bench.rows()) {
            Json point = point_json(*row.point);
            point.update({{"gb_per_s", or_null(row.gb_per_s)},
                          {"gflop_per_s", or_null(row.gflop_per_s)},
                          {"of_library", or_null(row.of_library)},
                          {"of_ceiling", or_null(row.of_ceiling)}});
            document["points"].push_back(point);
        }
        list.push_back(document);
    }
    print(list);
}

void print_json(const course::Exercise& exercise, const std::vector<lab::Trial>& trials) {
    print({{"exercise", exercise.id}, {"passed", all_passed(trials)}, {"trials", trials_json(trials)}});
}

void print_json(const std::vector<Validated>& lessons) {
    Json list = Json::array();
    for (const auto& [id, trials] : lessons)
        list.push_back({{"lesson", id}, {"passed", all_passed(trials)}, {"trials", trials_json(trials)}});
    print(list);
}

void print_json(const std::vector<course::Entry>& entries) {
    Json list = Json::array();
    for (const course::Entry& entry : entries) {
        list.push_back({{"heading", entry.heading}, {"text", entry.text}, {"lesson", entry.lesson}});
        if (!entry.is_question) list.back().update({{"amd", entry.amd}, {"nvidia", entry.nvidia}});
    }
    print(list);
}

std::string marks_json(const std::vector<grade::Entry>& entries, std::uint32_t seed) {
    const auto text_or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    Json list = Json::array();
    for (const auto& [student, file, mark] : entries) {
        Json tests = Json::array();
        for (const grade::Mark::Part& part : mark.parts)
            tests.push_back({{"name", part.name}, {"passed", part.passed}, {"detail", part.detail}});
        list.push_back({{"student", student.name},
                        {"passed", mark.passed()},
                        {"points", mark.points()},
                        {"findings", findings_json(mark.findings)},
                        {"reason", text_or_null(mark.reason())},
                        {"tests", tests},
                        {"id", text_or_null(student.id)},
                        {"late", student.is_late},
                        {"file", text_or_null(file)},
                        {"provisional", mark.is_provisional},
                        {"seed", seed}});
    }
    return to_text(list);
}

void print_created_json(const std::vector<std::filesystem::path>& files) {
    print({{"files", std::vector<std::string>(files.begin(), files.end())}});
}

void print_setup_json(const std::string& folder) { print({{"folder", folder}}); }

void print_json(const estimate::Gpu& gpu, const std::string& file) {
    print({{"name", gpu.name}, {"file", file}});
}

void print_json(std::string_view error, ExitStatus status) {
    print({{"error", error}, {"status", static_cast<int>(status)}});
}

}  // namespace hiplab::cli
