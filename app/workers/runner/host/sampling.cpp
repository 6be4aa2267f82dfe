#include "workers/runner/host/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace hiplab::runner {

protocol::Timing summarise(std::vector<double> milliseconds) {
    std::ranges::sort(milliseconds);
    const auto quantile = [&](double share) {
        const double place = share * static_cast<double>(milliseconds.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(milliseconds[below], milliseconds[std::min(below + 1, milliseconds.size() - 1)],
                         place - static_cast<double>(below));
    };
    return {quantile(0.5), quantile(0.25), quantile(0.75), static_cast<std::uint32_t>(milliseconds.size())};
}

protocol::Timing sample(double warm_up, double budget_milliseconds, const std::function<double()>& measure) {
    constexpr double too_long_to_repeat = 500;
    constexpr std::size_t enough_if_stable = 15, enough = 41;
    constexpr double stable_spread = 0.02;
    if (warm_up > too_long_to_repeat) return summarise({warm_up});
    std::vector<double> times;
    for (double spent = 0;;) {
        spent += times.emplace_back(measure());
        const protocol::Timing timing = summarise(times);
        const bool stable = timing.upper_quartile - timing.lower_quartile <= stable_spread * timing.median;
        if (spent > budget_milliseconds || times.size() >= (stable ? enough_if_stable : enough)) return timing;
    }
}

}  // namespace hiplab::runner
