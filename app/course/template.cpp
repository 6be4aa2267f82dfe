// Finds the gaps in a step's explanation.
#include <algorithm>
#include <regex>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "course/guide.hpp"

namespace hiplab::course {
namespace {

Template::Gap parse_gap(std::string before, std::string inside) {
    std::ranges::replace(inside, '\n', ' ');
    const std::size_t as = inside.rfind(" as ");
    Template::Gap gap{std::move(before), {std::string(trim(inside.substr(0, as)))}};
    gap.value.names();
    if (as == std::string::npos) {
        if (std::regex_match(gap.value.text.substr(0, 100), std::regex(R"([\w.]+_ms)")))
            gap.style = Template::Style::Milliseconds;
        return gap;
    }
    const std::string style(trim(inside.substr(as + 4)));
    if (style == "ms") {
        gap.style = Template::Style::Milliseconds;
    } else if (style == "percent") {
        gap.style = Template::Style::Percent;
    } else if (style == "bytes") {
        gap.style = Template::Style::Bytes;
    } else if (std::regex_match(style, std::regex(R"(\d decimals?)"))) {
        gap.style = Template::Style::Decimals;
        gap.decimals = style[0] - '0';
    } else {
        throw InputError("{" + inside + "}: a figure can be shown as ms, percent, bytes or 0 to 9 decimals");
    }
    return gap;
}

}  // namespace

Template parse_template(std::string_view text) {
    Template parsed;
    bool is_in_code = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // A fence is three of these, so it turns code on and off as one does.
        is_in_code ^= text[at] == '`';
        if (is_in_code || text[at] != '{') {
            parsed.rest += text[at];
            continue;
        }
        const std::size_t end = text.find('}', at);
        if (end == std::string_view::npos) throw InputError("a { has no }. Put code between backticks.");
        parsed.gaps.push_back(
            parse_gap(std::exchange(parsed.rest, {}), std::string(text.substr(at + 1, end - at - 1))));
        at = end;
    }
    return parsed;
}

}  // namespace hiplab::course
