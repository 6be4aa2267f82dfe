// Every document that --json prints. docs/command-line.md lists their keys.
#pragma once

#include "cli/inspecting.hpp"
#include "course/glossary.hpp"
#include "grade/mark.hpp"
#include "lab/doctor/diagnosis.hpp"
#include "lab/doctor/self_test.hpp"
#include "lab/launch/program/program.hpp"
#include "lab/measure/benchmark.hpp"
#include "lab/measure/sweep.hpp"
#include "lab/teach/exercise.hpp"

namespace hiplab::cli {

struct Validated {
    std::string lesson;
    std::vector<lab::Trial> trials;
};

void print_json(const course::Exercise& exercise, const std::vector<lab::Trial>& trials);
void print_json(const std::vector<Validated>& lessons);
void print_json(const std::vector<course::Entry>& entries);
std::string marks_json(const std::vector<grade::Entry>& entries, std::uint32_t seed);
void print_created_json(const std::vector<std::filesystem::path>& files);
void print_setup_json(const std::string& folder);
void print_json(const course::Course& course);
void print_json(const std::vector<lab::Device>& devices);
void print_json(const std::vector<lab::Check>& checks, bool usable,
                const std::optional<lab::SelfTest>& self_test);
void print_json(const lab::Result& result, const Inspected& inspected);
std::string report_json(const lab::ProgramRequest& request, const lab::ProgramResult& result);
void print_estimate_json(const lab::Result& result);
void print_json(const lab::Sweep& sweep);
void print_json(const std::vector<lab::Benchmark>& benches);
void print_json(const estimate::Gpu& gpu, const std::string& file);
void print_json(std::string_view error, ExitStatus status);

}  // namespace hiplab::cli
