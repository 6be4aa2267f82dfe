// What `launch`, `estimate` and `sweep` have in common: getting counts and estimates, and printing them.
#pragma once

#include "cli/options.hpp"
#include "lab/launch/runner_client.hpp"

namespace hiplab::cli {

struct Inspected {
    bool is_profiled = false;
    std::optional<protocol::Profile> profile;  // A library has none.
    std::optional<estimate::Estimate> estimate;
    std::optional<std::vector<protocol::Finding>> notes;  // If it was checked.
};

// Counts every block if that can be done within the time limit, and otherwise a sample.
std::optional<protocol::Profile> count(lab::BlockingSession& session, const lab::Request& request);

// Words it for the flags that were typed.
[[noreturn]] void throw_trouble(const lab::Trouble& trouble, const Options& options,
                                const lab::Request& request);

// The lesson, the variant, the size and the threads.
void print_heading(const lab::Result& result, std::string_view where);
// `file` is for those that name none.
void print_findings(const protocol::Report& report, const std::string& file);
void print_profile(const protocol::Profile& profile, const std::string& source);
void print_estimate(const estimate::Gpu& gpu, const estimate::Estimate& estimate);

}  // namespace hiplab::cli
