// The commands and flags that the parser knows, and the two things that are made from them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hiplab::cli {

struct Grammar {
    struct Word {
        std::string name;   // "--size", or "lesson" for an operand.
        std::string shape;  // "N|WxH". Empty for a flag that takes no value.
        std::string about;
        bool is_required = false, repeats = false;
    };

    std::string name, about, footer;
    std::vector<Word> operands = {}, flags = {};
    std::vector<Grammar> commands = {};
};

// These are for the installer and the shells, so --help leaves them out.
constexpr std::string_view manual_flag = "--manual-page", complete_flag = "--complete";

// In roff.
void print_manual_page(const Grammar& grammar, const std::string& version);

// What the last of `typed`, the words after "hiplab", may become: one a line. None means a file's name.
void print_completions(const Grammar& grammar, std::vector<std::string> typed);

}  // namespace hiplab::cli
