// Sets a program's steps out in rows and columns, in the order that they would have on a GPU.
#pragma once

#include "estimate/schedule.hpp"

namespace hiplab::gui {

bool is_on_host(protocol::Activity::Kind kind);

struct Timeline {
    Timeline() = default;
    // A step goes in the first column after all that had ended when it started.
    explicit Timeline(const std::vector<estimate::ProgramStep>& steps);

    struct Place {
        std::size_t row = 0, column = 0;

        bool operator==(const Place&) const = default;
    };
    std::vector<Place> places;                       // For each step.
    std::vector<std::optional<std::uint32_t>> rows;  // The host, and then each stream that was used.
    std::size_t columns = 0;
};

}  // namespace hiplab::gui
