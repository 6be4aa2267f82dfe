#include "lab/measure/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::lab {
namespace {

// Sizes stop where the serial loop would take more than a second or two.
constexpr double most_swept_bytes = 256e6, most_swept_flops = 5e9;

void add_blocks(Request request, std::vector<Sweep::Point>& points) {
    const bool is_flat = request.variant->task.threads.size() == 1;
    for (std::uint32_t y = 1; y <= (is_flat ? 1 : 256); y *= 2) {
        for (std::uint32_t x = 1; x <= (is_flat ? 1024 : 256) && x * y <= 1024; x *= 2) {
            request.block = {x, y};
            if (!make_plan(request).refusal) points.push_back({request});
        }
    }
}

void add_sizes(Request request, std::vector<Sweep::Point>& points) {
    const course::Size shape = request.size;
    const bool is_flat = request.lesson->task.threads.size() == 1;
    for (std::uint64_t width = is_flat ? 16 : 8; width <= request.lesson->max_size; width *= is_flat ? 4 : 2) {
        request.size = {width, request.lesson->size_names.size() == 1
                                   ? 1
                                   : std::clamp<std::uint64_t>(width * shape.height / shape.width, 1,
                                                               request.lesson->max_size)};
        if (const Plan plan = make_plan(request);
            plan.bytes > most_swept_bytes || plan.flops > most_swept_flops)
            break;
        points.push_back({request});
    }
}

}  // namespace

Sweep::Sweep(const Request& base, Over axis) : over(axis) {
    Request request = base;
    request.options.previews = false;
    request.options.repeat = true;
    request.grid.reset();
    if (request.variant->is_program || (over == Over::Blocks && request.variant->is_library))
        request.choose_variant(request.lesson->variants.front());
    if (request.variant->is_program)
        throw InputError("this lesson is made of whole programs, which choose their own launches.");
    request.options.frame.reset();
    if (over == Over::Blocks) add_blocks(request, points);
    if (over == Over::Sizes) add_sizes(request, points);
    if (points.empty() && over != Over::Variants) points.push_back({request});
    if (over != Over::Variants) return;
    std::vector<std::shared_ptr<const course::Variant>> variants = request.lesson->variants;
    std::erase_if(variants, [](const auto& variant) { return variant->flaw || variant->is_program; });
    if (std::ranges::count(variants, request.variant) == 0) variants.push_back(request.variant);
    for (const auto& variant : variants) points.emplace_back(Point{request}).request.choose_variant(variant);
}

std::optional<Request> Sweep::next() const {
    if (current_ == points.size()) return std::nullopt;
    const Point& point = points[current_];
    if (is_measured()) return point.request;
    using Kind = protocol::Inspection::Kind;
    return inspection_of(point.request, {point.kernel_ms ? Kind::Loop : Kind::Demand});
}

void Sweep::accept(const Result& result) {
    Point& point = points.at(current_);
    if (result.trouble) {
        point.problem = result.trouble->reason;
    } else if (!result.findings.empty()) {
        point.problem = describe_finding(result.findings.front());
    } else if (result.estimate) {
        point.kernel_ms = result.estimate->kernel_ms;
        point.total_ms = result.estimate->upload_ms + result.estimate->kernel_ms + result.estimate->download_ms;
        point.limited_by = name_of(result.estimate->limit);
        if (over == Over::Sizes) return;
    } else if (const auto* loop = result.insight_as<double>()) {
        point.loop_ms = *loop;
    } else if (result.is_correct()) {
        point.kernel_ms = result.timings.kernel.value().median;
        point.total_ms =
            result.timings.upload.value().median + *point.kernel_ms + result.timings.download.value().median;
        if (over == Over::Sizes) point.loop_ms = result.verdict.value().loop_milliseconds;
    } else {
        point.problem = summarise(result);
    }
    point.is_done = true;
    ++current_;
}

const Sweep::Point* Sweep::crossover() const {
    const Point* first = nullptr;
    for (const Point& point : points) {
        if (!point.total_ms || !point.loop_ms) continue;
        first = *point.total_ms >= *point.loop_ms ? nullptr : first != nullptr ? first : &point;
    }
    return first;
}

const Sweep::Point* Sweep::fastest() const {
    const auto best = std::ranges::min_element(
        points, {}, [](const Point& point) { return point.kernel_ms.value_or(HUGE_VAL); });
    return best->kernel_ms ? &*best : nullptr;
}

}  // namespace hiplab::lab
