// Finds the parts of the screen in which a frame differs from the last, so that only those are drawn. Without a
// GPU, filling the whole window costs more than everything else that a frame does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>
#include "gui/platform/imgui.hpp"

namespace hiplab::gui {

// In the framebuffer's pixels, from its top left. The right and the bottom are just outside.
struct Area {
    int left = 0, top = 0, right = 0, bottom = 0;

    bool is_empty() const { return left >= right || top >= bottom; }
    bool operator==(const Area&) const = default;
};

class Damage {
public:
    // The areas do not overlap. `repainted` are the textures whose contents have changed since the last frame.
    std::vector<Area> find(const ImDrawData& frame, std::span<const ImTextureID> repainted);
    // Makes all of the next frame differ.
    void forget() { tiles_.clear(); }

private:
    Area screen_;
    std::vector<std::uint64_t> tiles_;  // Of each, a hash of the triangles that reach it, in their order.
};

// Leaves in the frame only what reaches the areas, clipped to them.
void confine(ImDrawData& frame, std::span<const Area> areas);

}  // namespace hiplab::gui
