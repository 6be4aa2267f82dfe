// All of a learner's work, as a folder for a teacher.
#pragma once

#include "course/saved/progress.hpp"

namespace hiplab::course {

// How summary.md begins.
constexpr const char* summary_heading = "# Work in hiplab\n";

// Writes LESSON/ID.hip for each exercise or variant that has been edited, the saved progress, and a summary,
// and returns their paths. Throws InputError if `folder` holds anything already, or cannot be written.
std::vector<std::filesystem::path> hand_in(const Course& course, const Progress& progress,
                                           const std::filesystem::path& folder);

}  // namespace hiplab::course
