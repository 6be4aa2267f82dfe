// hiplab, with no command
#include <fmt/core.h>

#include <algorithm>

#include "base/os/files.hpp"
#include "base/os/scratch_folder.hpp"
#include "base/text.hpp"
#include "base/user_files.hpp"
#include "cli/commands.hpp"
#include "cli/settings.hpp"
#include "gui/gui.hpp"

namespace hiplab::cli {
namespace {

namespace fs = std::filesystem;
using LessonPointer = std::shared_ptr<const course::Lesson>;

bool has_source(const Options& options) {
    return options.image || options.video || options.camera || options.scene;
}

bool sets_controls(const Options& options) {
    return has_source(options) || options.variant || options.kernel || options.size || options.block ||
           options.grid || !options.knobs.empty();
}

// Whether it can use the source, the variant, the knobs and the kernel that were named.
bool suits(const course::Lesson& lesson, const Options& options, const std::string& kernel) {
    const auto is_wanted = [&](const auto& variant) {
        const auto has_knob = [&](const std::string& setting) {
            return std::ranges::count(variant->knobs, setting.substr(0, setting.find('=')), &course::Knob::id) >
                   0;
        };
        return (options.variant ? lower_case(variant->id) == lower_case(*options.variant)
                                : variant == lesson.variants.front()) &&
               std::ranges::all_of(options.knobs, has_knob);
    };
    const std::string& function = lesson.variants.front()->task.kernel.function;
    return (!has_source(options) || lesson.takes_picture()) &&
           std::ranges::any_of(lesson.variants, is_wanted) &&
           (!options.kernel ||
            (!lesson.variants.front()->is_program && kernel.find(" " + function + "(") != std::string::npos));
}

// Flags for the controls get the first lesson that suits them, so that a command means the same every day.
LessonPointer first_lesson(const gui::Startup& startup, const Options& options, const std::string& last) {
    const std::vector<LessonPointer>& lessons = startup.course.lessons;
    if (options.lesson) return startup.course.lesson(*options.lesson);
    const std::string kernel = options.kernel ? read_text_file(*options.kernel) : "";
    const std::vector<fs::path> teachers = course::find_lessons(startup.lesson_folders);
    const auto rank = [&](const LessonPointer& lesson) {
        const bool is_teachers = std::ranges::count(teachers, lesson->folder) > 0;
        if (sets_controls(options))
            return std::tuple(suits(*lesson, options, kernel), has_source(options) && lesson->takes_picture(),
                              !lesson->takes_colours());
        return std::tuple(is_teachers && teachers.size() == 1, lesson->id == last, is_teachers);
    };
    return *std::ranges::max_element(lessons, {}, rank);
}

course::Preferences read_progress(gui::Startup& startup) {
    startup.progress = std::make_shared<course::Progress>(startup.user_folder);
    try {
        startup.progress->sync();
    } catch (const InputError&) {
        return {};  // The window tries again, and says why.
    }
    return startup.progress->preferences();
}

gui::Source read_source(const Options& options, const course::Lesson& lesson) {
    using Kind = gui::Source::Kind;
    std::vector<gui::Source> sources;
    if (options.image) sources.push_back({Kind::Still, *options.image});
    if (options.video) sources.push_back({Kind::Video, *options.video});
    if (options.camera) sources.push_back({Kind::Camera, *options.camera});
    if (options.scene) sources.push_back({Kind::Scene});
    if (sources.empty()) return {Kind::Still, lesson.picture};
    if (sources.size() > 1) throw InputError("choose one of --image, --video, --camera and --scene.");
    if (!lesson.takes_picture()) throw InputError("--lesson " + lesson.id + ": that lesson takes no pictures.");
    return sources.front();
}

}  // namespace

ExitStatus open_window(const Options& options) {
    if (options.json) throw InputError("--json needs a command, such as `hiplab lessons --json`.");
    gui::Startup startup{.course = read_course(options)};
    print_mistakes(startup.course);
    startup.lesson_folders.assign(options.lesson_folders.begin(), options.lesson_folders.end());
    // A screenshot is the same whoever takes it, and leaves their work alone.
    std::optional<ScratchFolder> scratch;
    startup.user_folder = options.screenshot ? scratch.emplace().path : user_folder();
    with_flag("--go", options.line, [&](const std::string& line) {
        if (options.lesson || sets_controls(options) || !options.files.empty())
            throw InputError("the line gives the lesson and its settings, so leave out the flags that do too.");
        startup.bookmark = course::parse_bookmark(line, startup.course);
    });
    const course::Preferences saved = read_progress(startup);
    const LessonPointer lesson =
        startup.bookmark ? startup.bookmark->lesson : first_lesson(startup, options, saved.lesson);
    startup.resumes = !sets_controls(options) && !startup.bookmark && !options.projector;
    startup.projector = options.projector;
    startup.dark = saved.dark;
    startup.source = read_source(options, *lesson);
    startup.request = make_request(options, lesson);
    startup.size_is_chosen = options.size.has_value();
    startup.timeout_is_chosen = options.timeout.has_value();
    for (const estimate::Gpu& gpu : estimate::shipped_gpus()) {
        if (!options.gpu && gpu.id == saved.gpu) startup.request.gpu = std::make_shared<estimate::Gpu>(gpu);
    }
    for (const std::string& file : options.files) {
        with_flag("--program", file, [&](const std::string&) {
            if (startup.source.kind != gui::Source::Kind::Still)
                throw InputError("it cannot go with --video, --camera or --scene.");
            read_text_file(file);
        });
        startup.program.emplace_back(file);
    }
    startup.device = options.device.value_or(options.shuffle ? "cpu" : "");
    with_flag("--shuffle", options.shuffle, [&](const std::string&) {
        if (lab::backend_of(startup.device) != lab::Backend::Cpu)
            throw InputError("only the CPU engine's order can be chosen. Leave out --device.");
    });
    startup.route = read_route(options);
    startup.idle_seconds = read_idle(options);
    if (!options.files.empty()) refuse_route(options, "a whole program runs on this machine's CPU engine.");
    startup.screenshot = options.screenshot.value_or("");
    startup.widget_map = options.widget_map.value_or("");
    with_flag("--screenshot", options.screenshot, [](const std::string& file) { require_writable(file); });
    with_flag("--widget-map", options.widget_map, [](const std::string& file) { require_writable(file); });
    with_flag("--theme", options.theme, [&](const std::string& name) {
        if (name != "dark" && name != "light") throw InputError("the themes are dark and light.");
        startup.dark = name == "dark";
    });
    with_flag("--window", options.window_size, [&](const std::string& text) {
        const std::vector<std::uint64_t> lengths = course::parse_lengths(text, 2, "1280x720");
        if (lengths.size() != 2 || lengths[0] < gui::min_width || lengths[1] < gui::min_height ||
            std::ranges::max(lengths) > 8192) {
            throw InputError(
                fmt::format("give a size from {}x{} to 8192x8192.", gui::min_width, gui::min_height));
        }
        startup.width = static_cast<int>(lengths[0]);
        startup.height = static_cast<int>(lengths[1]);
    });
    gui::run(std::move(startup));
    return AllWell;
}

}  // namespace hiplab::cli
