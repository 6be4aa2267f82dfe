// The part of the plane that a lesson with `zoom` draws, as its three knobs give it.
#pragma once

#include "lab/launch/request.hpp"

namespace hiplab::gui {

// x grows to the right and y downwards, as columns and rows do. Distances on the picture are shares of its
// width.
struct Plane {
    explicit Plane(const lab::Request& request);

    // The point that is this far from the middle stays where it is.
    void magnify(double factor, double across, double down);
    void drag(double across, double down);
    // Within the knobs' ranges.
    void set_knobs(lab::Request& request) const;

    double x, y, span;

private:
    double least_span_, most_span_;
};

}  // namespace hiplab::gui
