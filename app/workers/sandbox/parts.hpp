// The parts of hiplab-sandbox, which tries one submission inside bubblewrap.
#pragma once

#include <string>
#include <vector>

#include "protocol/exam.hpp"

namespace hiplab::sandbox {

constexpr const char* inside_flag = "--inside";
// The candidate writes this before it reads the exam, so a submission cannot pass for a broken sandbox.
constexpr char ready_sign = 'R';

// Outside: starts the candidate within the walls, and ends it if it takes too long or says too much.
protocol::Sitting supervise(const protocol::Order& order);
// The command that does so. It shows the system's libraries and headers, the compiler and this program.
std::vector<std::string> walled_command(const std::vector<std::string>& secrets);

// Inside: compiles the script, and tells how it does at each question.
void sit(const protocol::Exam& exam);
// For this process and the compiler: memory, processes, files and the stack.
void cap_resources();
// From then on, this process can compute and write to the streams that it has, and nothing else.
void give_up_system_calls();

}  // namespace hiplab::sandbox
