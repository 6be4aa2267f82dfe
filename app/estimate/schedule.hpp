// When each step of a whole program would happen on a GPU. docs/schedule.md gives the rules.
#pragma once

#include "estimate/model.hpp"
#include "protocol/program.hpp"

namespace hiplab::estimate {

struct ProgramStep {
    protocol::Activity activity;
    std::optional<double> estimated_ms;  // Of a copy, a fill, or a launch that was counted.
    std::optional<Estimate> estimate;    // Of such a launch.
    double start_ms = 0, end_ms = 0;     // On the GPU that the estimates are for.
};

// The parts of a GPU that work side by side. Each does one thing at a time.
enum class Engine : std::uint8_t { Upload, Compute, Download };

// Nothing for what the host does itself.
std::optional<Engine> engine_of(protocol::Activity::Kind kind);

// Fills in each step's estimate, start and end. The steps must be in the order of the program's calls.
void schedule(const Gpu& gpu, std::vector<ProgramStep>& steps);

// The times are sums over the whole program. The rest is of its longest launch.
Estimate add_up(const std::vector<ProgramStep>& steps);

// From the start of the first step to the end of the last.
double elapsed_ms(const std::vector<ProgramStep>& steps);
// Of the time that uploads and downloads take, the share during which a kernel runs.
double hidden_share(const std::vector<ProgramStep>& steps);
// Those two in a sentence.
std::string describe_schedule(const Gpu& gpu, const std::vector<ProgramStep>& steps);

}  // namespace hiplab::estimate
