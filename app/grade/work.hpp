// Finds the answer to one task among a student's files.
#pragma once

#include "grade/roll.hpp"
#include "protocol/exam.hpp"

namespace hiplab::grade {

// The names by which the right file is known.
struct TaskNames {
    std::string lesson, variant, function;
};

struct Work {
    std::string file;
    protocol::Script script;
    std::string problem;  // Why there is no script, for the student to read.
};

Work find_work(const Submission& submission, const TaskNames& task);

}  // namespace hiplab::grade
