// The tables of H100 measurements in tests/bench/estimates.
#pragma once

#include <map>

#include "base/os/files.hpp"
#include "base/text.hpp"
#include "support/product.hpp"

namespace hiplab::test {

using Row = std::map<std::string, std::string>;

inline std::filesystem::path measurements_folder() { return data_folder() / "test-estimates"; }

// The tables name a kernel without its folder. In those that end in "-together", a block's threads cooperate.
inline std::string measured_kernel(const std::string& name) {
    for (const auto& folder : std::filesystem::directory_iterator(measurements_folder() / "kernels")) {
        if (exists(folder.path() / name)) return folder.path() / name;
    }
    throw std::runtime_error("there is no measured kernel " + name);
}

inline std::vector<Row> read_measurements(const std::string& name) {
    const std::string text = read_text_file(measurements_folder() / name);
    const std::vector<std::string_view> lines = split(trim(text), '\n'), keys = split(lines.front(), '\t');
    std::vector<Row> rows(lines.size() - 1);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::vector<std::string_view> cells = split(lines[i + 1], '\t');
        for (std::size_t column = 0; column < keys.size(); ++column)
            rows[i][std::string(keys[column])] = cells.at(column);
    }
    return rows;
}

inline std::string name_of(const Row& row) {
    return row.at("kernel") + " " + row.at("size") + " " + row.at("block") + " " + row.at("grid");
}

// The row's launch as arguments to `command`.
inline Words arguments_of(const std::string& command, Row row) {
    Words words{command, row["lesson"], "--json", "--size", row["size"], "--block", row["block"]};
    const bool is_variant = row["kernel"].starts_with("variant:");
    words.insert(words.end(), {is_variant ? "--variant" : "--kernel",
                               is_variant ? row["kernel"].substr(8) : measured_kernel(row["kernel"])});
    if (!row["grid"].empty() && row["grid"] != "auto") words.insert(words.end(), {"--grid", row["grid"]});
    return words;
}

}  // namespace hiplab::test
