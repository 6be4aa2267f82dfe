#include "gui/widgets/paint.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "gui/widgets/plots.hpp"

namespace hiplab::gui {
namespace {

using Shades = std::array<ImU32, 256>;

// Pictures are gray. Numbers run from dark to light through teal, which no mark is near.
Shades make_shades(bool gray) {
    Shades shades{};
    for (unsigned level = 0; level < shades.size(); ++level) {
        shades[level] = gray ? IM_COL32(level, level, level, 255) : scale_colour(level / 255.0);
    }
    return shades;
}

template <class T>
void paint_values(const protocol::Preview& preview, const lab::Brightness& brightness, const Patch& patch,
                  ImU32* texel) {
    static const Shades grays = make_shades(true), teals = make_shades(false);
    const Shades& shades = preview.view == protocol::View::Picture ? grays : teals;
    const T* values = preview.values.as<T>();
    const std::size_t cells = preview.cells();
    // A picture is averaged over at most 4 × 4 samples. The mean of random numbers would be a flat gray.
    const std::size_t skip = preview.view == protocol::View::Picture ? (patch.step + 3) / 4 : patch.step;
    for (std::size_t row = 0; row < patch.height; ++row) {
        const std::size_t top = patch.top + row * patch.step,
                          bottom = std::min<std::size_t>(top + patch.step, preview.rows);
        for (std::size_t column = 0; column < patch.width; ++column, ++texel) {
            const std::size_t left = patch.left + column * patch.step,
                              right = std::min<std::size_t>(left + patch.step, preview.columns);
            std::conditional_t<sizeof(T) == 1, unsigned, double> sum = 0;
            unsigned count = 0;
            for (std::size_t y = top; y < bottom; y += skip) {
                const std::size_t end = std::min(y * preview.columns + right, cells);
                for (std::size_t cell = y * preview.columns + left; cell < end; cell += skip, ++count)
                    sum += values[cell];
            }
            if (count == 0) continue;
            if constexpr (sizeof(T) == 1) {
                *texel = shades[count == 1 ? sum : (sum + count / 2) / count];
            } else {
                *texel = shades[static_cast<std::size_t>(255 * brightness(sum / count))];
            }
        }
    }
}

void paint_tint(const protocol::Preview& preview, const Patch& patch, const Tint& tint, ImU32* texel) {
    for (std::size_t row = 0; row < patch.height; ++row) {
        for (std::size_t column = 0; column < patch.width; ++column, ++texel) {
            const std::size_t cell =
                (patch.top + row * patch.step) * preview.columns + patch.left + column * patch.step;
            const ImU32 colour = cell < preview.cells() ? tint(preview.element(cell)) : 0;
            // Half of each, so that the data shows through.
            if (colour != 0) *texel = ((*texel >> 1 & 0x7f7f7f) + (colour >> 1 & 0x7f7f7f)) | IM_COL32_A_MASK;
        }
    }
}

void paint_marks(const protocol::Preview& preview, const Patch& patch, ImU32* texels) {
    const std::size_t right =
        std::min<std::size_t>(patch.left + std::size_t{patch.width} * patch.step, preview.columns);
    const std::size_t bottom =
        std::min<std::size_t>(patch.top + std::size_t{patch.height} * patch.step, preview.rows);
    const std::uint8_t* marks = preview.marks.data();
    for (std::size_t y = patch.top; y < bottom; ++y) {
        ImU32* texel = texels + (y - patch.top) / patch.step * patch.width;
        const std::size_t end = std::min(y * preview.columns + right, preview.marks.size());
        for (std::size_t first = y * preview.columns + patch.left; first < end; first += patch.step, ++texel) {
            if (*texel == unwritten_colour) continue;
            const auto worst = static_cast<protocol::Mark>(
                *std::max_element(marks + first, marks + std::min(first + patch.step, end)));
            if (worst != protocol::Mark::None)
                *texel = worst == protocol::Mark::Wrong ? wrong_colour : unwritten_colour;
        }
    }
}

}  // namespace

std::vector<ImU32> paint(const protocol::Preview& preview, const lab::Brightness& brightness,
                         const Patch& patch, const Tint& tint) {
    std::vector<ImU32> texels(std::size_t{patch.width} * patch.height);
    with_element_type(preview.type,
                      [&]<class T>(T) { paint_values<T>(preview, brightness, patch, texels.data()); });
    if (tint) paint_tint(preview, patch, tint, texels.data());
    if (!preview.marks.empty()) paint_marks(preview, patch, texels.data());
    return texels;
}

}  // namespace hiplab::gui
