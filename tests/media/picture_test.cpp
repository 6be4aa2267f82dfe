#include "media/picture.hpp"

#include <gmock/gmock.h>

#include <array>

#include "base/errors.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using media::load_picture;
using media::Picture;
using testing::AllOf;
using testing::HasSubstr;

double mean_difference(const Picture& a, const Picture& b) {
    if (a.width != b.width || a.height != b.height) return 255;
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels[i]);
    return sum / static_cast<double>(a.pixels.size());
}

TEST(Picture, GrayFollowsTheDefinitionAndTransparencyIsWhite) {
    const TempFolder folder;
    const std::array<std::uint8_t, 20> pixels{255, 0,   0, 255, 0, 255, 0, 255, 0, 0,
                                              255, 255, 0, 0,   0, 0,   0, 0,   0, 128};
    const Picture picture = load_picture(folder.write("a.png", media::encode_png(5, 1, 4, pixels.data())));
    EXPECT_EQ(picture.pixels.view(), "\x4c\x96\x1d\xff\x7f");
}

TEST(Picture, OtherKindsOfFileGiveTheSamePicture) {
    const Picture colour = load_picture(image("inputs/colour.png"));
    EXPECT_EQ(mean_difference(load_picture(image("more/tiled.tif")), colour), 0);
    EXPECT_EQ(mean_difference(load_picture(image("more/turned.tif")), colour), 0);
    EXPECT_EQ(
        mean_difference(load_picture(image("more/sixteen-bit.pgm")), load_picture(image("inputs/gray.png"))),
        0);
    EXPECT_EQ(mean_difference(load_picture(image("more/lossy.webp")),
                              load_picture(image("more/lossy-as-libwebp-decodes-it.png"))),
              0);
    // These two were compressed with some loss.
    EXPECT_LT(mean_difference(load_picture(image("more/jpeg-inside.tif")), colour), 2);
    EXPECT_LT(mean_difference(load_picture(image("more/colour.heic")), colour), 2);
}

TEST(Picture, PlainTextNetpbmIsScaledByItsLargestValue) {
    const TempFolder folder;
    EXPECT_EQ(load_picture(folder.write("100%d.pgm", "P2\n# by hand\n3 1\n15\n15 5 1\n")).pixels.view(),
              "\xff\x55\x11");
}

TEST(Picture, AllEightOrientationsComeOutUpright) {
    const TempFolder folder;
    const std::string stored = media::encode_png(3, 2, 1, reinterpret_cast<const std::uint8_t*>("abcdef"));
    const std::array upright{"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"};
    for (std::size_t i = 0; i < upright.size(); ++i) {
        std::string chunk(
            "\0\0\0\x1a"
            "eXIfMM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0CRC!",
            38);
        chunk[chunk.find('?')] = static_cast<char>(i + 1);
        const Picture picture = load_picture(folder.write("a.png", std::string(stored).insert(33, chunk)));
        EXPECT_EQ(picture.pixels.view(), upright[i]) << "orientation " << i + 1;
        EXPECT_EQ(picture.width, i < 4 ? 3 : 2);
    }
}

TEST(Picture, EveryKindOfFileIsRefusedWhenCutShort) {
    const TempFolder folder;
    for (const char* kinds : {"inputs", "more"}) {
        for (const auto& entry : std::filesystem::directory_iterator(image(kinds))) {
            const std::string whole = read_bytes(entry.path());
            for (const std::size_t size : {whole.size() / 2, whole.size() * 3 / 4}) {
                const std::string file = folder.write("cut", whole.substr(0, size));
                EXPECT_THAT(message_of<InputError>([&] { load_picture(file); }), HasSubstr(file))
                    << entry.path() << " at " << size;
            }
        }
    }
}

TEST(Picture, AHeaderPastTheLimitIsRefusedWithBothSizes) {
    const TempFolder folder;
    const std::string big_endian("\0\x03\x0d\x40\0\x03\x0d\x40", 8),
        little_endian("\x40\x0d\x03\0\x40\x0d\x03\0", 8);
    for (const std::string& bytes :
         {read_bytes(image("inputs/gray.png")).replace(16, 8, big_endian),
          read_bytes(image("inputs/colour.bmp")).replace(18, 8, little_endian),
          std::string("P5\n200000 200000\n255\nxxxx"), std::string("P2\n200000 200000\n15\n1 2 3")}) {
        EXPECT_THAT(message_of<InputError>([&] { load_picture(folder.write("huge", bytes)); }),
                    AllOf(HasSubstr("200000x200000"), HasSubstr("16384")));
    }
}

TEST(Picture, ScalingAveragesAndKeepsWhatIsAlreadyRight) {
    Picture stripes{64, 64, Bytes(std::size_t{64} * 64)};
    for (std::size_t i = 0; i < stripes.pixels.size(); ++i) stripes.pixels[i] = i % 2 == 0 ? 0 : 200;
    EXPECT_NEAR(media::resize(stripes, 8, 4).pixels[12], 100, 1);
    EXPECT_EQ(media::resize(stripes, 64, 64).pixels.data(), stripes.pixels.data());
}

}  // namespace
}  // namespace hiplab::test
