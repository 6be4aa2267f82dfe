// How each form of variant is run, and what can be asked of it.
#pragma once

#include <string_view>

#include "lab/launch/result.hpp"

namespace hiplab::lab {

class RunnerClient;

struct Executor {
    // Fills in a result that has its request and its plan. It may throw.
    void (*execute)(Result& result, RunnerClient& runner);
    bool (*can_answer)(protocol::Inspection::Kind kind);
    // Whether a Count can be more exact than a Sample.
    bool counts_in_full;

    std::string_view noun;            // What printed, or chose the launch's shape.
    std::string_view own_shape = {};  // Why the learner's grid and block do not apply.
    std::string_view no_inside = {};  // Why there is no looking at one thread.
};

extern const Executor kernel_executor, library_executor, program_executor;

inline const Executor& executor_of(const course::Variant& variant) {
    struct Choice {
        const Executor& operator()(const course::Kernel&) const { return kernel_executor; }
        const Executor& operator()(const course::Library&) const { return library_executor; }
        const Executor& operator()(const course::Program&) const { return program_executor; }
    };
    return std::visit(Choice(), variant.form);
}

inline bool can_ask(const Request& request, protocol::Inspection::Kind kind) {
    return executor_of(*request.variant).can_answer(kind);
}

// What a variant that is a program is built and run with. Each define is NAME=VALUE.
std::vector<std::string> program_defines(const Request& request);
std::vector<std::string> program_arguments(const Request& request);

}  // namespace hiplab::lab
