#include "gui/state/inside/plane.hpp"

#include <algorithm>

namespace hiplab::gui {
namespace {

const course::Knob& knob_of(const lab::Request& request, const std::string& id) {
    return *std::ranges::find(request.variant->knobs, id, &course::Knob::id);
}

}  // namespace

Plane::Plane(const lab::Request& request) {
    const course::Zoom& zoom = request.lesson->zoom.value();
    const course::Variables variables = lab::launch_variables(request);
    x = variables.at(zoom.x);
    y = variables.at(zoom.y);
    least_span_ = std::max(knob_of(request, zoom.span).min, 1e-30);
    most_span_ = std::max(knob_of(request, zoom.span).max, least_span_);
    span = std::max(variables.at(zoom.span), least_span_);
}

void Plane::magnify(double factor, double across, double down) {
    const double next = std::clamp(span / factor, least_span_, most_span_);
    x += across * (span - next);
    y += down * (span - next);
    span = next;
}

void Plane::drag(double across, double down) {
    x -= across * span;
    y -= down * span;
}

void Plane::set_knobs(lab::Request& request) const {
    const course::Zoom& zoom = request.lesson->zoom.value();
    for (const auto& [id, value] : {std::pair(zoom.x, x), {zoom.y, y}, {zoom.span, span}})
        request.knobs[id] = std::clamp(value, knob_of(request, id).min, knob_of(request, id).max);
}

}  // namespace hiplab::gui
