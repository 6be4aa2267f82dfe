// Repeats a measurement until it is stable or its budget ends.
#pragma once

#include <functional>
#include <vector>

#include "protocol/outcome.hpp"

namespace hiplab::runner {

protocol::Timing summarise(std::vector<double> milliseconds);

// `warm_up` is the time of a first run. It is thrown away, unless it was so long that another is not worth the
// wait. The budget counts the measured time, and at least one run is made.
protocol::Timing sample(double warm_up, double budget_milliseconds, const std::function<double()>& measure);

}  // namespace hiplab::runner
