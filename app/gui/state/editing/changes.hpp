// How one text differs from another, line by line.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace hiplab::gui {

// A line's number in each text, from 1. It is 0 in the text that lacks the line.
struct LinePair {
    std::uint32_t before = 0, after = 0;

    bool operator==(const LinePair&) const = default;
};

// Every line of both, in order.
std::vector<LinePair> pair_lines(std::string_view before, std::string_view after);

}  // namespace hiplab::gui
