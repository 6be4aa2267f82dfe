// A texel of a shrunken picture is the mean of its samples, at the edges too.
#include "gui/widgets/data/paint.hpp"

#include <gtest/gtest.h>

#include <random>

namespace hiplab::test {
namespace {

constexpr std::uint32_t picture_width = 53, picture_height = 31;

ImU32 mean_gray(const Bytes& pixels, std::uint32_t left, std::uint32_t top, std::uint32_t step) {
    unsigned sum = 0, count = 0;
    for (std::uint32_t y = top; y < std::min(top + step, picture_height); y += (step + 3) / 4) {
        for (std::uint32_t x = left; x < std::min(left + step, picture_width); x += (step + 3) / 4, ++count)
            sum += pixels[y * picture_width + x];
    }
    const unsigned mean = (sum + count / 2) / count;
    return IM_COL32(mean, mean, mean, 255);
}

TEST(Shrinking, EveryTexelIsTheMeanOfItsSamples) {
    Bytes pixels(std::size_t{picture_width} * picture_height);
    std::mt19937 random(1);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = static_cast<std::uint8_t>(random());
    const protocol::Preview preview{"out",
                                    protocol::ElementType::Byte,
                                    protocol::View::Picture,
                                    picture_width,
                                    picture_height,
                                    picture_width,
                                    picture_height,
                                    1,
                                    pixels};
    for (std::uint32_t step = 1; step <= 13; ++step) {
        const gui::Patch patch{step, 2 * step, (picture_width - 1) / step, (picture_height - 1) / step - 1,
                               step};
        std::vector<ImU32> expected;
        for (std::uint32_t top = patch.top; top < picture_height; top += step) {
            for (std::uint32_t left = patch.left; left < picture_width; left += step)
                expected.push_back(mean_gray(pixels, left, top, step));
        }
        EXPECT_EQ(gui::paint(preview, lab::Brightness(preview), patch), expected) << "step " << step;
    }
}

}  // namespace
}  // namespace hiplab::test
