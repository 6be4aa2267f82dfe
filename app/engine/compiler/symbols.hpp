// The names in the source that symbols stand for.
#pragma once

#include <string>

namespace hiplab::engine {

// A variable's own name, without its scope. Empty for a string.
std::string source_name(std::string_view symbol);
// "scale<float>" or "ns::add": a function without its parameters and its result.
std::string function_name(std::string_view symbol);

}  // namespace hiplab::engine
