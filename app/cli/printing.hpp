// What the commands print with, and how they print a launch.
#pragma once

#include <fmt/core.h>

#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/launch/sessions/session.hpp"

namespace hiplab::cli {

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
