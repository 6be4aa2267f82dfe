// Text that comes from other people, on its way in and on its way to a terminal or a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace hiplab {

// What `read_text_file` makes of a file's bytes. Throws InputError, with the name.
std::string as_text(std::string_view bytes, std::string_view name);

// Valid UTF-8 with no control characters but those that are `kept`. What is not becomes U+FFFD.
std::string printable(std::string_view text, std::string_view kept = {});
// The columns that printable text takes in a terminal.
std::size_t columns_of(std::string_view text);

// A cell of a CSV file, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

}  // namespace hiplab
