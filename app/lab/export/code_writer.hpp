// Lines of C++, indented and broken to fit the pane.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

namespace hiplab::lab {

class Code {
public:
    template <class... Values>
    void line(fmt::format_string<Values...> pattern, Values&&... values) {
        std::string rest = fmt::format(pattern, std::forward<Values>(values)...);
        const bool is_comment = rest.starts_with("//");
        if (rest.starts_with('}')) --depth_;
        std::string margin(rest.empty() ? 0 : 4 * depth_, ' ');
        if (rest.ends_with('{')) ++depth_;
        for (bool is_first = true; margin.size() + rest.size() > columns; is_first = false) {
            const std::size_t space = find_break(rest, columns - margin.size(), is_comment);
            if (space == std::string::npos) break;
            text += margin + rest.substr(0, space) + "\n";
            rest = rest.substr(space + (rest[space] == ' ' ? 1 : 0));
            if (is_first) margin += is_comment ? "// " : "    ";
        }
        text += margin + rest + "\n";
    }

    void section(std::string_view comment) {
        line("");
        line("// {}", comment);
    }

    std::string text;

private:
    static constexpr std::size_t columns = 62;  // Of the window's pane.

    // The last place within the room, of the best kind that there is. One within a string is no place.
    static std::size_t find_break(const std::string& line, std::size_t room, bool is_comment) {
        if (is_comment) return line.rfind(' ', room);
        for (const std::string_view after : {">>>(", ", ", "= ", " "}) {
            for (std::size_t at = room; at >= after.size(); --at) {
                const std::string_view head = std::string_view(line).substr(0, at);
                if (head.ends_with(after) && std::ranges::count(head, '"') % 2 == 0)
                    return after.ends_with(' ') ? at - 1 : at;
            }
        }
        return std::string::npos;
    }

    std::size_t depth_ = 1;
};

}  // namespace hiplab::lab
