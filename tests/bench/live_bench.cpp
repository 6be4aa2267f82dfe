// Measures how many 4K frames a second go from hiplab's process through Sobel on the best device and back. It
// launches as the window does, and leaves out only decoding the frames and drawing them.
#include <fmt/core.h>

#include <algorithm>
#include <semaphore>

#include "base/os/files.hpp"
#include "base/os/host.hpp"
#include "lab/launch/sessions/launcher.hpp"
#include "lab/report/wording.hpp"
#include "media/frames.hpp"

namespace hiplab::test {
namespace {

constexpr std::uint32_t width = 3840, height = 2160;
constexpr double target = 60;

class Player {
public:
    Player(lab::Survey survey, std::vector<media::Picture> frames)
        : frames_(std::move(frames)), launcher_(std::move(survey), [this] { news_.release(); }) {}

    struct Rates {
        double frames = 0, verdicts = 0;  // A second.
    };

    // A frame goes in as soon as the one before is back. Throws if any is wrong.
    Rates play(lab::Request request, double seconds) {
        Rates counts;
        const Stopwatch clock;
        while (clock.seconds() < seconds) {
            request.choose_picture(frames_[played_++ % frames_.size()]);
            const std::uint64_t ticket = launcher_.submit(request);
            for (bool is_back = false; !is_back;) {
                news_.acquire();
                for (const lab::Result& result : launcher_.take_results()) {
                    require_sound(result);
                    is_back |= result.ticket == ticket;
                    counts.verdicts += result.verdict ? 1 : 0;
                }
            }
            ++counts.frames;
        }
        return {counts.frames / clock.seconds(), counts.verdicts / clock.seconds()};
    }

private:
    static void require_sound(const lab::Result& result) {
        if (result.outputs.empty() || (result.verdict && !result.is_correct()))
            throw std::runtime_error(lab::summarise(result));
        if (result.outputs.front().values.size() != std::size_t{width} * height)
            throw std::runtime_error("a frame did not come back whole");
    }

    std::vector<media::Picture> frames_;
    std::size_t played_ = 0;
    std::counting_semaphore<> news_{0};
    lab::Launcher launcher_;
};

void measure() {
    lab::Survey survey = lab::survey_devices();
    lab::Request request = lab::default_request(course::Course(data_folder(), {}, "sobel").lesson("sobel"));
    request.device = survey.choose("");
    request.options.previews = true;
    request.options.repeat = false;
    std::vector<media::Picture> frames(8);
    for (double time = 0; media::Picture & frame : frames)
        frame = media::draw_scene(width, height, time += 0.5);
    Player player(std::move(survey), std::move(frames));

    fmt::print(
        "| Live Sobel, {}×{}, {} | Frames a second | Range | Of those, checked | Target "
        "|\n|---|---|---|---|---|\n",
        width, height, request.device.where());
    for (const char* variant : {"naive", "tuned"}) {
        request.choose_variant(request.lesson->variant(variant));
        player.play(request, 0.1);  // Compiles.
        player.play(request, 1);
        std::vector<Player::Rates> seconds(7);
        for (Player::Rates& second : seconds) second = player.play(request, 1);
        std::ranges::sort(seconds, {}, &Player::Rates::frames);
        const Player::Rates& median = seconds[seconds.size() / 2];
        if (median.verdicts == 0) throw std::runtime_error("no frame was checked");
        fmt::print("| {} | {:.0f} | {:.0f} to {:.0f} | {:.0f} | {}{} |\n", request.variant->title,
                   median.frames, seconds.front().frames, seconds.back().frames, median.verdicts, target,
                   median.frames < target ? ", missed" : "");
    }
}

}  // namespace
}  // namespace hiplab::test

int main() {
    hiplab::reuse_large_blocks();
    try {
        hiplab::test::measure();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
