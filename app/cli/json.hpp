// The pieces that several commands' JSON documents share. docs/command-line.md lists their keys.
#pragma once

#include <nlohmann/json.hpp>

#include "lab/measure/sweep.hpp"

namespace hiplab::cli {

using Json = nlohmann::ordered_json;

std::string to_text(const Json& document);
void print_json(const Json& document);
void print_created_json(const std::vector<std::filesystem::path>& files);

template <class T, class Convert = std::identity>
Json or_null(const std::optional<T>& value, const Convert& convert = {}) {
    return value ? Json(convert(*value)) : Json();
}
Json text_or_null(const std::string& text);

// An array, even of no items.
Json json_list(const auto& items, const auto& convert) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(std::invoke(convert, item));
    return list;
}

Json shape_json(protocol::Dim3 shape);
Json findings_json(const std::vector<protocol::Finding>& findings);
// What was asked for, and any findings.
Json launch_json(const lab::Result& result);
Json profile_json(const protocol::Profile& profile);
Json estimate_json(const estimate::Gpu& gpu, const std::optional<estimate::Estimate>& found);
// Of trials, or of a mark's parts.
Json trials_json(const auto& trials) {
    return json_list(trials, [](const auto& trial) {
        return Json{{"name", trial.name}, {"passed", trial.passed}, {"detail", trial.detail}};
    });
}
Json sweep_json(const lab::Sweep& sweep);
Json point_json(const lab::Sweep::Point& point);

}  // namespace hiplab::cli
