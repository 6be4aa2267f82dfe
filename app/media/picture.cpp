#include "media/picture.hpp"

#include <fcntl.h>
#include <stb_image_write.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#if __has_include(<stb_image_resize2.h>)
#include <stb_image_resize2.h>
#else
#include <stb_image_resize.h>
#endif

#include "base/descriptor.hpp"
#include "base/errors.hpp"
#include "media/decoders.hpp"

namespace hiplab::media {
namespace {

// What the decoding process sends first. Pixels follow, or else the text of a complaint.
struct Report {
    std::uint32_t width = 0, height = 0;
    std::size_t complaint_size = 0;
    bool blames_machine = false;
};

Picture decode(const Descriptor& file, std::size_t size) {
    const void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (mapped == MAP_FAILED) throw BadPicture(system_reason());
    const std::string_view bytes(static_cast<const char*>(mapped), size);
    if (std::optional<Picture> picture = decode_with_libheif(bytes)) return *picture;
    if (std::optional<Picture> picture = decode_with_libtiff(bytes, file)) return *picture;
    std::optional<Picture> picture = decode_with_libwebp(bytes);
    if (!picture) picture = decode_with_stb(bytes);
    return turn_upright(picture ? *picture : decode_with_ffmpeg(file), read_orientation(bytes));
}

[[noreturn]] void decode_and_report(const Descriptor& file, std::size_t size, const Descriptor& parent) {
    const auto report = [&](Report head, std::string_view body) {
        _exit(parent.write_all(&head, sizeof head) && parent.write_all(body.data(), body.size()) ? 0 : 1);
    };
    const auto complain = [&](std::string_view text, bool blames_machine) {
        report({0, 0, text.size(), blames_machine}, text);
    };
    try {
        const Picture picture = decode(file, size);
        report({picture.width, picture.height}, picture.pixels.view());
    } catch (const BadPicture& error) {
        complain(error.what(), false);
    } catch (const std::exception& error) {
        complain(error.what(), true);
    }
    _exit(1);
}

// The decoders are not hardened against damaged files, so they work in a copy of this process, whose crash
// costs nothing. That also lets them give up half way without tidying.
Picture decode_apart(const Descriptor& file, std::size_t size) {
    Pipe pipe;
    const pid_t child = fork();
    if (child < 0) throw MachineError("cannot start a process: " + system_reason());
    if (child == 0) {
        pipe.reader.close();
        decode_and_report(file, size, pipe.writer);
    }
    pipe.writer.close();
    Report report;
    bool whole = pipe.reader.read_exactly(&report, sizeof report);
    Bytes body(whole ? report.complaint_size + std::size_t{report.width} * report.height : 0);
    whole = whole && pipe.reader.read_exactly(body.data(), body.size());
    TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
    if (!whole) throw BadPicture("it is damaged");
    if (report.blames_machine) throw MachineError(std::string(body.view()));
    if (report.complaint_size != 0) throw BadPicture(std::string(body.view()));
    return {report.width, report.height, body};
}

}  // namespace

Picture load_picture(const std::filesystem::path& file) {
    const std::string lead = "cannot read the picture " + file.string() + ": ";
    try {
        const Descriptor opened(open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
        struct stat status{};
        if (!opened || fstat(opened.get(), &status) != 0) throw BadPicture(system_reason());
        if (!S_ISREG(status.st_mode))
            throw BadPicture(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not an ordinary file");
        if (status.st_size == 0) throw BadPicture("the file is empty");
        return decode_apart(opened, static_cast<std::size_t>(status.st_size));
    } catch (const BadPicture& error) {
        throw InputError(lead + error.what() + ".");
    } catch (const MachineError& error) {
        throw MachineError(lead + error.what());
    }
}

Picture resize(const Picture& picture, std::uint32_t width, std::uint32_t height) {
    if (picture.width == width && picture.height == height) return picture;
    Picture resized{width, height, Bytes(std::size_t{width} * height)};
    const auto side = [](std::uint32_t pixels) { return static_cast<int>(pixels); };
#if __has_include(<stb_image_resize2.h>)
    stbir_resize_uint8_linear(picture.pixels.data(), side(picture.width), side(picture.height), 0,
                              resized.pixels.data(), side(width), side(height), 0, STBIR_1CHANNEL);
#else
    stbir_resize_uint8(picture.pixels.data(), side(picture.width), side(picture.height), 0,
                       resized.pixels.data(), side(width), side(height), 0, 1);
#endif
    return resized;
}

std::string encode_png(std::uint32_t width, std::uint32_t height, int channels, const std::uint8_t* samples) {
    std::string png;
    const auto append = [](void* into, void* data, int size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &png, static_cast<int>(width), static_cast<int>(height), channels,
                               samples, 0) == 0) {
        throw MachineError("there is not enough memory to make the PNG file");
    }
    return png;
}

}  // namespace hiplab::media
