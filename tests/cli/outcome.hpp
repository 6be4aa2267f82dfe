// A launch with its JSON document parsed.
#pragma once

#include <nlohmann/json.hpp>

#include "support/product.hpp"

namespace hiplab::test {

using Json = nlohmann::json;

// Parsing throws unless standard output is exactly one document.
struct Outcome : Run {
    explicit Outcome(Run run) : Run(std::move(run)), json(Json::parse(output)) {}

    Json json;
};

}  // namespace hiplab::test
