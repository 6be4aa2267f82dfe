// Marks as text: for a student, for a spreadsheet and for a terminal.
#pragma once

#include "grade/assignment.hpp"
#include "grade/mark.hpp"

namespace hiplab::grade {

// `source` is the student's, to quote from.
std::string feedback_for(const Entry& entry, const Assignment& assignment, std::string_view source);

std::string csv_heading();
std::string csv_row(const Entry& entry, std::uint32_t seed);

// Reasons are cut to fit the width, if there is one.
std::string table_of(const std::vector<Entry>& entries, std::optional<std::size_t> width);

}  // namespace hiplab::grade
