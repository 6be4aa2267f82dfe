// Every document that --json prints. docs/command-line.md lists their keys.
#pragma once

#include "cli/options.hpp"
#include "lab/diagnosis.hpp"
#include "lab/result.hpp"

namespace hiplab::cli {

void print_json(const course::Course& course);
void print_json(const std::vector<lab::Device>& devices);
void print_json(const std::vector<lab::Check>& checks, bool usable);
void print_json(const lab::Result& result);
void print_json(std::string_view error, ExitStatus status);

}  // namespace hiplab::cli
