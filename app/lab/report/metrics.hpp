// Counts and estimates as named figures, for the window's tables and the command line's.
#pragma once

#include "lab/launch/result.hpp"

namespace hiplab::lab {

struct Figure {
    std::string name, meaning;
    double value = 0;
    std::string text;
};

// Always the same figures in the same order, so that two lists can be set side by side.
std::vector<Figure> list_figures(const protocol::Counts& counts, std::uint32_t wavefront);

// "Counted exactly, in all 3,600 blocks, with wavefronts of 32."
std::string describe_counting(const protocol::Profile& profile);
// "≈ 0.0131 ms on H100"
std::string describe_estimate(const estimate::Gpu& gpu, double milliseconds);
// "Estimated, not measured. …", with the model's known error.
std::string describe_accuracy(const estimate::Gpu& gpu);

// The time that leads: measured on a GPU, and estimated without one. It is 0, with no text, if there is none.
struct KernelTime {
    double milliseconds = 0;
    std::string text, rate;
};
KernelTime leading_time(const Result& result);

// What a term of the model is called, and what it stands for.
std::pair<const char*, const char*> describe_limit(estimate::Limit limit);

}  // namespace hiplab::lab
