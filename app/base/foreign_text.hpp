// Text that comes from other people, on its way to a terminal or a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace hiplab {

// Valid UTF-8 with no control characters but those that are `kept`. What is not becomes U+FFFD.
std::string printable(std::string_view text, std::string_view kept = {});
// The columns that printable text takes in a terminal.
std::size_t columns_of(std::string_view text);

// A cell of a CSV file, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

}  // namespace hiplab
