// Runs lessons on one device, and words a report that its owner can send on.
#pragma once

#include "base/stopwatch.hpp"
#include "lab/doctor/diagnosis.hpp"
#include "lab/launch/sessions/session.hpp"

namespace hiplab::lab {

struct SelfTest {
    struct Trial {
        std::string lesson, variant, size;
        bool passed = false;
        std::string detail = {};  // Why it failed.
        std::optional<double> kernel_milliseconds = {};
    };

    Device device;
    std::string report;    // The file.
    std::string preamble;  // What the report says of the machine.
    std::vector<Trial> trials = {};
    Stopwatch stopwatch = {};

    // Each variant that is meant to be right, at the lesson's small and awkward size, and the first at its
    // default size too. `base` gives the lesson, the device and the time limit.
    void try_lesson(const Request& base, BlockingSession& session);
    std::size_t failures() const;
    // "119 of 120 launches are right on …"
    std::string summary() const;
    // Throws InputError if the file cannot be written.
    void save(const std::string& headline) const;
};

// A section of Markdown.
std::string describe_machine(const std::string& version, const std::vector<Diagnosis>& checks);

}  // namespace hiplab::lab
