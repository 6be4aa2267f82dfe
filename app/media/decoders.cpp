#include "media/decoders.hpp"

#include <fmt/core.h>
#include <libheif/heif.h>
#include <stb_image.h>
#include <tiffio.h>
#include <webp/demux.h>

#include <algorithm>
#include <array>
#include <regex>

#include "base/errors.hpp"
#include "base/os/files.hpp"
#include "base/os/process.hpp"

namespace hiplab::media {
namespace {

constexpr const char* cut_short = "it is cut short: the file ends before the picture does";
constexpr const char* damaged = "it is damaged or cut short";

// Feeds stb_image, which would otherwise take the end of a file for an endless run of zeros.
struct StbSource {
    std::string_view rest;
    const char* look_ahead = nullptr;

    static int read(void* self, char* into, int wanted) {
        auto& source = *static_cast<StbSource*>(self);
        if (source.look_ahead == nullptr) source.look_ahead = into;
        const std::size_t count = source.rest.copy(into, static_cast<std::size_t>(wanted));
        source.rest.remove_prefix(count);
        // Only in filling its own small buffer does it ask for more than it needs.
        if (count < (into == source.look_ahead ? 1 : static_cast<std::size_t>(wanted)))
            throw BadPicture(cut_short);
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<StbSource*>(self)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }
    static int at_end(void* self) { return static_cast<StbSource*>(self)->rest.empty(); }
};

// stb_image does not scale such a picture by its largest value.
bool is_unusual_netpbm(std::string_view bytes) {
    static const std::regex usual(R"(^P[56]((\s|#[^\n]*\n)+\d+){2}(\s|#[^\n]*\n)+255\s)");
    const std::string head(bytes.substr(0, 512));
    return head.starts_with('P') && !std::regex_search(head, usual);
}

void check_heif(heif_error error) {
    if (error.code != heif_error_Ok) throw BadPicture(fmt::format("{} ({})", damaged, error.message));
}

}  // namespace

std::optional<Picture> decode_with_stb(std::string_view bytes, bool with_colours) {
    if (is_unusual_netpbm(bytes)) return std::nullopt;
    // stb_image will not even say how large a PNG is if it is too large for it.
    if (bytes.starts_with("\x89PNG") && bytes.size() >= 24)
        require_allowed_size(read_number(bytes, 16, 4, true), read_number(bytes, 20, 4, true));
    int width = 0, height = 0, channels = 0;
    const int head = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), head, &width, &height,
                              &channels) == 0) {
        return std::nullopt;
    }
    require_allowed_size(static_cast<std::uint64_t>(std::llabs(width)),
                         static_cast<std::uint64_t>(std::llabs(height)));

    StbSource source{bytes};
    const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::at_end};
    const auto samples =
        owned(stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 0), stbi_image_free);
    if (!samples) return std::nullopt;  // ffmpeg may know this kind of the format, such as a compressed BMP.
    const auto count = [](int number) { return static_cast<std::uint32_t>(number); };
    return flatten({samples.get(), count(width), count(height), count(channels),
                    std::size_t{count(width)} * count(channels)},
                   with_colours);
}

std::optional<Picture> decode_with_libheif(std::string_view bytes, bool with_colours) {
    constexpr std::array<std::string_view, 6> brands{"ftypheic", "ftypheix", "ftypmif1",
                                                     "ftypmsf1", "ftypavif", "ftypavis"};
    if (bytes.size() < 12 || std::ranges::find(brands, bytes.substr(4, 8)) == brands.end()) return std::nullopt;

    // The bundle carries the codecs that go with its libheif. This process is a fork, and has one thread.
    if (const std::filesystem::path carried = data_folder() / "lib" / "libheif"; exists(carried))
        setenv("LIBHEIF_PLUGIN_PATH", carried.c_str(), 1);
    const auto context = owned(heif_context_alloc(), heif_context_free);
    check_heif(heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr));
    heif_image_handle* primary = nullptr;
    check_heif(heif_context_get_primary_image_handle(context.get(), &primary));
    const auto handle = owned(primary, heif_image_handle_release);
    require_allowed_size(static_cast<std::uint32_t>(heif_image_handle_get_width(primary)),
                         static_cast<std::uint32_t>(heif_image_handle_get_height(primary)));
    heif_image* decoded = nullptr;
    check_heif(
        heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, nullptr));
    const auto image = owned(decoded, heif_image_release);
    int row_bytes = 0;
    const std::uint8_t* data = heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &row_bytes);
    return flatten({data, static_cast<std::uint32_t>(heif_image_get_width(decoded, heif_channel_interleaved)),
                    static_cast<std::uint32_t>(heif_image_get_height(decoded, heif_channel_interleaved)), 4,
                    static_cast<std::size_t>(row_bytes)},
                   with_colours);
}

std::optional<Picture> decode_with_libwebp(std::string_view bytes, bool with_colours) {
    if (!bytes.starts_with("RIFF") || bytes.size() < 12 || bytes.substr(8, 4) != "WEBP") return std::nullopt;
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    int width = 0, height = 0;
    if (WebPGetInfo(data.bytes, data.size, &width, &height) == 0) throw BadPicture(damaged);
    const auto columns = static_cast<std::uint32_t>(width), rows = static_cast<std::uint32_t>(height);
    require_allowed_size(columns, rows);
    // This decoder takes still pictures too. Of an animation, the first frame is used.
    const auto decoder = owned(WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::uint8_t* samples = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &samples, &time) == 0) throw BadPicture(damaged);
    return flatten({samples, columns, rows, 4, std::size_t{columns} * 4}, with_colours);
}

std::optional<Picture> decode_with_libtiff(std::string_view bytes, const Descriptor& file, bool with_colours) {
    if (!bytes.starts_with("II") && !bytes.starts_with("MM")) return std::nullopt;
    const std::uint32_t version = read_number(bytes, 2, 2, bytes[0] == 'M');
    if (version != TIFF_VERSION_CLASSIC && version != TIFF_VERSION_BIG) return std::nullopt;
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    const auto tiff = owned(TIFFFdOpen(file.duplicate(), "picture", "r"), TIFFClose);
    if (!tiff) throw BadPicture(damaged);
    std::uint32_t width = 0, height = 0;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    require_allowed_size(width, height);

    TIFFRGBAImage image{};
    std::array<char, 1024> reason{};
    if (TIFFRGBAImageBegin(&image, tiff.get(), 1, reason.data()) == 0) return std::nullopt;  // Floats, for one.
    const auto reading = owned(&image, TIFFRGBAImageEnd);
    image.req_orientation = image.orientation;  // libtiff can mirror, but not turn.
    Bytes samples(std::size_t{width} * height * 4);
    if (TIFFRGBAImageGet(&image, samples.as<std::uint32_t>(), width, height) == 0) throw BadPicture(damaged);
    // It multiplies colours by their alpha, but leaves grays as they are.
    const bool premultiplied = image.photometric == PHOTOMETRIC_RGB || image.alpha == EXTRASAMPLE_ASSOCALPHA;
    return turn_upright(
        flatten({samples.data(), width, height, 4, std::size_t{width} * 4, 1, premultiplied}, with_colours),
        image.orientation);
}

Picture decode_with_ffmpeg(const Descriptor& file, bool with_colours) {
    if (!find_program("ffmpeg")) {
        throw MachineError(
            "it is in none of the common formats, and the others need ffmpeg: sudo apt-get install ffmpeg");
    }
    // It is given the open file, not its name, so that it reads no meaning into an extension or a % sign.
    const Descriptor inherited(file.duplicate());
    const std::string input = "file:/dev/fd/" + std::to_string(inherited.get());
    // Only formats of still pictures are allowed: ffmpeg would also draw a text file, or follow a playlist.
    const char* formats =
        "tiff_pipe,png_pipe,apng,jpeg_pipe,jpegls_pipe,jpegxl_pipe,j2k_pipe,bmp_pipe,gif,pbm_pipe,"
        "pgm_pipe,ppm_pipe,pam_pipe,pcx_pipe,qoi_pipe,sgi_pipe,sunrast_pipe,xpm_pipe,xbm_pipe,xwd_pipe,psd_"
        "pipe,ico";
    std::vector<std::string> command{"ffmpeg", "-v", "error", "-xerror"};
    command.insert(command.end(), {"-noautorotate", "-format_whitelist", formats, "-i", input});
    command.insert(command.end(), {"-frames:v", "1", "-sws_flags", "accurate_rnd+full_chroma_int"});
    command.insert(command.end(), {"-vf", "format=gray|ya8|rgb24|rgba|gray16be|ya16be|rgb48be|rgba64be"});
    command.insert(command.end(), {"-f", "image2pipe", "-c:v", "pam", "pipe:1"});
    const CommandResult result = run_command(command);

    std::smatch match;
    static const std::regex header(
        R"(^P7\nWIDTH (\d{1,9})\nHEIGHT (\d{1,9})\nDEPTH ([1-4])\nMAXVAL (\d+)\n.*\nENDHDR\n)");
    const std::string head = result.output.substr(0, 200);
    if (!result.ending.succeeded() || !std::regex_search(head, match, header)) {
        if (std::regex_search(result.errors, match,
                              std::regex(R"(Picture size (\d{1,10})x(\d{1,10}) is invalid)"))) {
            require_allowed_size(std::stoull(match[1]), std::stoull(match[2]));
            throw BadPicture("ffmpeg cannot read a picture this large. Save it as PNG or JPEG");
        }
        throw BadPicture("it is not a picture, or it is damaged or cut short");
    }
    const auto number = [&](std::size_t group) { return static_cast<std::uint32_t>(std::stoul(match[group])); };
    require_allowed_size(number(1), number(2));
    const std::size_t sample_bytes = match[4] == "255" ? 1 : 2;
    const std::size_t row_bytes = sample_bytes * number(1) * number(3);
    const auto start = static_cast<std::size_t>(match.length(0));
    if (result.output.size() < start + row_bytes * number(2)) throw BadPicture(cut_short);
    return flatten({reinterpret_cast<const std::uint8_t*>(result.output.data()) + start, number(1), number(2),
                    number(3), row_bytes, sample_bytes},
                   with_colours);
}

}  // namespace hiplab::media
