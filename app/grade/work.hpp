// Finds the answer to one task among a student's files.
#pragma once

#include "grade/roll.hpp"
#include "protocol/sandbox.hpp"

namespace hiplab::grade {

// The names by which the right file is known.
struct TaskNames {
    std::string lesson, variant, function;
};

struct Work {
    std::string file;
    protocol::SourceFiles sources;
    std::string problem;  // Why there is no sources, for the student to read.
};

Work find_work(const Submission& submission, const TaskNames& task);

}  // namespace hiplab::grade
