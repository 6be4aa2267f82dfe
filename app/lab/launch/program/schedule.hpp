// When each step of a whole program would happen on a GPU. docs/schedule.md gives the rules.
#pragma once

#include "lab/launch/program/program.hpp"

namespace hiplab::lab {

// The parts of a GPU that work side by side. Each does one thing at a time.
enum class Engine : std::uint8_t { Upload, Compute, Download };

// Nothing for what the host does itself.
std::optional<Engine> engine_of(protocol::Activity::Kind kind);

// Fills in each step's estimate, start and end. The steps must be in the order of the program's calls.
void schedule(const estimate::Gpu& gpu, std::vector<ProgramStep>& steps);

// From the start of the first step to the end of the last.
double elapsed_ms(const std::vector<ProgramStep>& steps);
// Of the time that uploads and downloads take, the share during which a kernel runs.
double hidden_share(const std::vector<ProgramStep>& steps);
// Those two in a sentence.
std::string describe_schedule(const estimate::Gpu& gpu, const std::vector<ProgramStep>& steps);

}  // namespace hiplab::lab
