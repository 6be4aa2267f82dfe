// Video files and cameras, as frames from an ffmpeg process.

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include "base/errors.hpp"
#include "base/os/files.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"
#include "media/decoders.hpp"
#include "media/frames.hpp"

namespace hiplab::media {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> ffmpeg_command(const std::vector<std::string>& input, bool with_colours) {
    if (!find_program("ffmpeg"))
        throw MachineError("video and cameras need ffmpeg: sudo apt-get install ffmpeg");
    std::vector<std::string> command{"ffmpeg", "-nostdin", "-v", "error"};
    command.insert(command.end(), input.begin(), input.end());
    // This format names its size and rate in a line of text, and then each frame is a line and its pixels.
    command.insert(command.end(),
                   {"-map", "0:v:0", "-vf",
                    with_colours ? "scale=out_color_matrix=bt601:out_range=full,format=yuv444p" : "format=gray",
                    "-f", "yuv4mpegpipe", "pipe:1"});
    return command;
}

// The format cannot carry red, green and blue, so they come as JPEG's three planes: Y, Cb and Cr.
Picture from_planes(const Bytes& planes, std::uint32_t width, std::uint32_t height) {
    const std::size_t pixels = planes.size() / 3;
    Bytes colours(planes.size());
    for (std::size_t i = 0; i < pixels; ++i) {
        const int luma = 1000 * planes[i] + 500, blue = planes[pixels + i] - 128,
                  red = planes[2 * pixels + i] - 128;
        std::uint8_t* colour = colours.data() + 3 * i;
        for (const int value : {luma + 1402 * red, luma - 344 * blue - 714 * red, luma + 1772 * blue})
            *colour++ = static_cast<std::uint8_t>(std::clamp(value / 1000, 0, 255));
    }
    return flatten({colours.data(), width, height, 3, std::size_t{3} * width}, true);
}

class FfmpegSource : public FrameSource {
public:
    FfmpegSource(std::string name, const std::vector<std::string>& input, Pace own_pace, bool with_colours)
        : name_(std::move(name)), ffmpeg_(ffmpeg_command(input, with_colours)), with_colours_(with_colours) {
        pace = own_pace;
        ffmpeg_.errors.make_non_blocking();
    }

private:
    Picture next(std::uint32_t /*width*/, std::uint32_t /*height*/) override {
        if (width_ == 0) read_header();
        read_line();
        Bytes planes(std::size_t{width_} * height_ * (with_colours_ ? 3 : 1));
        read(planes.data(), planes.size());
        return with_colours_ ? from_planes(planes, width_, height_) : Picture{width_, height_, planes};
    }

    void interrupt() override { ffmpeg_.kill(); }

    void read_header() {
        unsigned frames = 0, seconds = 0;
        const int fields =
            std::sscanf(read_line().c_str(), "YUV4MPEG2 W%u H%u F%u:%u", &width_, &height_, &frames, &seconds);
        if (fields != 4 || std::min(width_, height_) == 0 || std::max(width_, height_) > max_side) {
            throw InputError("cannot play " + name_ + ": its frames must be from 1x1 to 16384x16384 pixels.");
        }
        frame_rate = frames != 0 && seconds != 0 ? static_cast<double>(frames) / seconds : 30;
    }

    std::string read_line() {
        std::string line;
        for (char letter = 0; read(&letter, 1), letter != '\n';) line += letter;
        return line;
    }

    void read(void* data, std::size_t size) {
        const bool whole = ffmpeg_.output.read_exactly(data, size);
        if (whole && size == 1) return;
        // A damaged stream can draw complaints without end, and ffmpeg would stall if nobody read them.
        std::array<char, 4096> chunk{};
        while (const std::size_t count = ffmpeg_.errors.read_some(chunk.data(), chunk.size()))
            complaint_.assign(chunk.data(), count);
        if (whole) return;
        if (width_ == 0 && pace == Pace::Timed)
            throw InputError("cannot play " + name_ + ": it is not a video, or it is damaged.");
        const std::string reason = last_line(complaint_);
        throw InputError("cannot play " + name_ + ": " +
                         (reason.empty() ? "it gives no more pictures." : "ffmpeg says \"" + reason + "\"."));
    }

    std::string name_, complaint_;
    Process ffmpeg_;
    bool with_colours_;
    std::uint32_t width_ = 0, height_ = 0;
};

void require_readable(const std::string& name, const fs::path& file) {
    if (!is_readable(file)) throw InputError("cannot play " + name + ": " + system_reason() + ".");
}

bool has_extension(const fs::path& file, std::string_view extensions) {
    return std::ranges::count(split(extensions, ' '), lower_case(file.extension().string())) > 0;
}

}  // namespace

std::unique_ptr<FrameSource> open_video(const fs::path& file, bool with_colours) {
    const std::string name = "the video " + file.string();
    require_readable(name, file);
    // "file:" keeps a name with a colon or a leading dash from being taken for anything else.
    return std::make_unique<FfmpegSource>(
        name,
        std::vector<std::string>{"-protocol_whitelist", "file", "-stream_loop", "-1", "-i",
                                 "file:" + file.string()},
        FrameSource::Pace::Timed, with_colours);
}

std::unique_ptr<FrameSource> open_camera(const std::string& device, bool with_colours) {
    const std::string name = "the camera " + device;
    constexpr std::string_view synthetic = "lavfi:";
    std::vector<std::string> input{"-f",       "v4l2", "-video_size",
                                   "1280x720", "-i",   fs::absolute(device.empty() ? "." : device)};
    if (device.starts_with(synthetic)) {
        input = {"-re", "-f", "lavfi", "-i", device.substr(synthetic.size())};
    } else {
        require_readable(name, device);
    }
    return std::make_unique<FfmpegSource>(name, input, FrameSource::Pace::Own, with_colours);
}

std::vector<Camera> find_cameras() {
    std::vector<Camera> cameras;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator("/sys/class/video4linux", ignored)) {
        // A camera's further nodes carry its metadata, not pictures.
        int index = 0;
        std::ifstream(entry.path() / "index") >> index;
        Camera camera{"/dev/" + entry.path().filename().string()};
        std::getline(std::ifstream(entry.path() / "name"), camera.name);
        if (index == 0 && camera.device.starts_with("/dev/video")) cameras.push_back(camera);
    }
    std::ranges::sort(cameras, {}, &Camera::device);
    return cameras;
}

bool has_video_extension(const fs::path& file) {
    return has_extension(file, ".mp4 .m4v .mov .mkv .webm .avi .mpg .mpeg .ogv .wmv .flv .3gp .mts .m2ts .y4m");
}

bool has_picture_extension(const fs::path& file) {
    return has_extension(file,
                         ".png .jpg .jpeg .jfif .bmp .gif .tif .tiff .webp .heic .heif .avif .pbm .pgm .ppm "
                         ".pnm .tga .psd .jp2");
}

}  // namespace hiplab::media
