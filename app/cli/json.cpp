#include "cli/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "lab/wording.hpp"

namespace hiplab::cli {
namespace {

using Json = nlohmann::ordered_json;

// File names and what a kernel prints need not be UTF-8.
void print(const Json& document) {
    fmt::print("{}\n", document.dump(2, ' ', false, Json::error_handler_t::replace));
}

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
        return Json{{"buffer", result.request.lesson->buffers.at(first.buffer).name},
                    {"index", first.index},
                    {"expected", first.expected},
                    {"got", first.unwritten ? Json() : Json(first.got)},
                    {"unwritten", first.unwritten}};
    });
    document["verdict"] = lab::explain_verdict(result);
}

}  // namespace

void print_json(const course::Course& course) {
    Json list = Json::array();
    for (const auto& lesson : course.lessons) {
        Json variants = Json::array(), knobs = Json::array();
        for (const auto& variant : lesson->variants) {
            variants.push_back(variant->id);
            for (const course::Knob& knob : variant->knobs) {
                knobs.push_back({{"id", knob.id},
                                 {"variant", variant->id},
                                 {"default", knob.initial},
                                 {"min", knob.min},
                                 {"max", knob.max}});
            }
        }
        list.push_back({{"id", lesson->id},
                        {"title", lesson->title},
                        {"summary", lesson->summary},
                        {"variants", variants},
                        {"knobs", knobs}});
    }
    print(list);
}

void print_json(const std::vector<lab::Device>& devices) {
    Json list = Json::array();
    for (const lab::Device& device : devices) list.push_back(device_json(device));
    print(list);
}

void print_json(const std::vector<lab::Check>& checks, bool usable) {
    Json list = Json::array();
    for (const lab::Check& check : checks) {
        constexpr std::array states{"found", "absent", "missing"};
        list.push_back({{"name", check.name},
                        {"state", states.at(static_cast<std::size_t>(check.state))},
                        {"detail", check.detail},
                        {"mend", check.mend.empty() ? Json() : Json(check.mend)}});
    }
    print({{"usable", usable}, {"checks", list}});
}

void print_json(const lab::Result& result) {
    const lab::Request& request = result.request;
    Json document{
        {"lesson", request.lesson->id}, {"variant", request.variant->id}, {"device", request.device.id()}};
    document["size"] = request.lesson->size_names.size() == 2 ? Json{request.size.width, request.size.height}
                                                              : Json::array({request.size.width});
    constexpr protocol::Dim3 unknown{0, 0, 0};
    document["grid"] = shape_json(request.variant->is_library ? unknown : result.plan.grid);
    document["block"] = shape_json(request.variant->is_library ? unknown : request.block);
    const lab::Coverage& coverage = result.plan.coverage;
    document["threads"] = {{"total", coverage.threads}, {"idle", coverage.idle}, {"missing", coverage.missing}};
    add_verdict(result, document);
    add_timings(result, document);
    document["findings"] = Json::array();
    for (const protocol::Finding& finding : result.findings) {
        document["findings"].push_back({{"kind", name_of(finding.kind)},
                                        {"line", finding.line == 0 ? Json() : Json(finding.line)},
                                        {"message", finding.message},
                                        {"detail", finding.detail}});
    }
    document["printed"] = result.printed;
    document["printed_more"] = result.printed_more;
    print(document);
}

void print_json(std::string_view error, ExitStatus status) {
    print({{"error", error}, {"status", static_cast<int>(status)}});
}

}  // namespace hiplab::cli
