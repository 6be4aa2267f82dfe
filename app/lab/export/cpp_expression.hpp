// A lesson's expression as C++, so that an exported program still follows its size and its knobs when they are
// edited.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "course/expression.hpp"

namespace hiplab::lab {

struct CppValue {
    std::string text;
    bool is_whole = true;
    bool may_be_negative = false;
    bool is_unsigned = false;  // As a dim3's members are.
};

// What each of a lesson's names is in the program. A whole one is a long, unless it is unsigned.
using CppNames = std::map<std::string, CppValue>;

// Both give nothing for an expression that uses what they do not know, such as a rare function.
std::optional<std::string> to_cpp(const course::Expression& expression, const CppNames& names);
// Rounded up to a whole number.
std::optional<std::string> to_whole_cpp(const course::Expression& expression, const CppNames& names);

}  // namespace hiplab::lab
