#include "gui/desktop/damage.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace hiplab::gui {
namespace {

constexpr int tile_side = 32;
// Each area is one more pass over the triangles. Past this many, one area takes them all in.
constexpr std::size_t most_areas = 24;

Area overlap(const Area& a, const Area& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

Area around(const Area& a, const Area& b) {
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
            std::max(a.bottom, b.bottom)};
}

// The pixels of the screen under a rectangle of ImGui's, with this many more to the right and below.
Area pixels_of(const ImDrawData& frame, const ImVec4& box, float more = 0) {
    const ImVec2 scale = frame.FramebufferScale, size = frame.DisplaySize;
    const auto pixel = [](float place, float length, float density, float margin) {
        return static_cast<int>(std::min(length * density, std::max(0.0F, place * density + margin)));
    };
    return {pixel(box.x, size.x, scale.x, 0), pixel(box.y, size.y, scale.y, 0),
            pixel(box.z, size.x, scale.x, more), pixel(box.w, size.y, scale.y, more)};
}

struct Triangle {
    const ImDrawIdx* indices;
    const ImDrawVert* vertices;  // What the indices count from.
    Area reach;
};

// Of those that can be seen.
void for_each_triangle(const ImDrawData& frame, const ImDrawList& list, const ImDrawCmd& command,
                       const auto& visit) {
    const Area clip = pixels_of(frame, command.ClipRect);
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
    for (const ImDrawIdx* end = indices + command.ElemCount; indices < end; indices += 3) {
        const ImVec2 a = vertices[indices[0]].pos, b = vertices[indices[1]].pos, c = vertices[indices[2]].pos;
        const Area reach = overlap(clip, pixels_of(frame,
                                                   {std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}),
                                                    std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})},
                                                   1));
        if (!reach.is_empty()) visit(Triangle{indices, vertices, reach});
    }
}

std::uint64_t fold(std::uint64_t hash, std::uint64_t more) {
    hash = (hash ^ more) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

std::uint64_t fold(std::uint64_t hash, ImVec2 point) {
    return fold(hash, std::uint64_t{std::bit_cast<std::uint32_t>(point.x)} << 32 |
                          std::bit_cast<std::uint32_t>(point.y));
}

// Runs of tiles in a row become areas, and grow downwards while the next row has the same run.
std::vector<Area> gather(const std::vector<bool>& differs, int columns, const Area& screen) {
    std::vector<Area> areas;
    for (int tile = 0; std::cmp_less(tile, differs.size());) {
        const int row = tile / columns, first = tile;
        while (tile < (row + 1) * columns && differs[static_cast<std::size_t>(tile)]) ++tile;
        if (tile == first) {
            ++tile;
            continue;
        }
        const Area run = overlap(screen, {first % columns * tile_side, row * tile_side,
                                          (tile - row * columns) * tile_side, (row + 1) * tile_side});
        const auto above = std::ranges::find_if(areas, [&](const Area& area) {
            return area.bottom == run.top && area.left == run.left && area.right == run.right;
        });
        above != areas.end() ? void(above->bottom = run.bottom) : areas.push_back(run);
    }
    if (areas.size() <= most_areas) return areas;
    return {std::accumulate(areas.begin(), areas.end(), areas.front(), around)};
}

}  // namespace

std::vector<Area> Damage::find(const ImDrawData& frame, std::span<const ImTextureID> repainted) {
    const Area screen = pixels_of(frame, {0, 0, frame.DisplaySize.x, frame.DisplaySize.y});
    if (std::exchange(screen_, screen) != screen) forget();
    const int columns = (screen.right + tile_side - 1) / tile_side,
              rows = (screen.bottom + tile_side - 1) / tile_side;
    std::vector<std::uint64_t> tiles(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
    std::vector<bool> differs(tiles.size(), tiles_.empty());
    for (int number = 0; number < frame.CmdListsCount; ++number) {
        const ImDrawList& list = *frame.CmdLists[number];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const bool is_repainted = std::ranges::count(repainted, texture_of(command)) > 0;
            const ImVec4 clip = command.ClipRect;
            const std::uint64_t setting =
                fold(fold(std::hash<ImTextureID>()(texture_of(command)), ImVec2(clip.x, clip.y)),
                     ImVec2(clip.z, clip.w));
            for_each_triangle(frame, list, command, [&](const Triangle& triangle) {
                std::uint64_t hash = setting;
                for (const ImDrawIdx index : std::span(triangle.indices, 3)) {
                    const ImDrawVert& vertex = triangle.vertices[index];
                    hash = fold(fold(fold(hash, vertex.pos), vertex.uv), vertex.col);
                }
                const Area& reach = triangle.reach;
                for (int row = reach.top / tile_side; row * tile_side < reach.bottom; ++row) {
                    for (int column = reach.left / tile_side; column * tile_side < reach.right; ++column) {
                        const int tile = row * columns + column;
                        tiles[tile] = fold(tiles[tile], hash);
                        if (is_repainted) differs[tile] = true;
                    }
                }
            });
        }
    }
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        if (tiles[tile] != tiles_[tile]) differs[tile] = true;
    }
    tiles_ = std::move(tiles);
    return gather(differs, columns, screen);
}

void confine(ImDrawData& frame, std::span<const Area> areas) {
    const ImVec2 scale = frame.FramebufferScale;
    std::vector<Triangle> triangles;
    for (int number = 0; number < frame.CmdListsCount; ++number) {
        ImDrawList& list = *frame.CmdLists[number];
        ImVector<ImDrawCmd> commands;
        ImVector<ImDrawIdx> indices;
        for (const ImDrawCmd& whole : list.CmdBuffer) {
            const Area clip = pixels_of(frame, whole.ClipRect);
            triangles.clear();
            for (const Area& area : areas) {
                if (overlap(clip, area).is_empty()) continue;
                if (triangles.empty())
                    for_each_triangle(frame, list, whole,
                                      [&](const Triangle& next) { triangles.push_back(next); });
                ImDrawCmd part = whole;
                part.IdxOffset = static_cast<unsigned>(indices.Size);
                for (const Triangle& triangle : triangles) {
                    if (overlap(triangle.reach, area).is_empty()) continue;
                    for (const ImDrawIdx index : std::span(triangle.indices, 3)) indices.push_back(index);
                }
                part.ElemCount = static_cast<unsigned>(indices.Size) - part.IdxOffset;
                // The renderer cuts the fractions off the bottom left corner and off the size. These margins
                // keep it to exactly these pixels, however the scaling rounds.
                const Area kept = overlap(clip, area);
                part.ClipRect = {(static_cast<float>(kept.left) + 0.25F) / scale.x,
                                 (static_cast<float>(kept.top) - 0.5F) / scale.y,
                                 (static_cast<float>(kept.right) + 0.5F) / scale.x,
                                 (static_cast<float>(kept.bottom) - 0.25F) / scale.y};
                if (part.ElemCount > 0 && !kept.is_empty()) commands.push_back(part);
            }
        }
        list.CmdBuffer.swap(commands);
        list.IdxBuffer.swap(indices);
    }
}

}  // namespace hiplab::gui
