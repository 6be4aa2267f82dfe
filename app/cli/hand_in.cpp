// hiplab hand-in
#include "course/saved/hand_in.hpp"

#include <fmt/core.h>

#include "base/user_files.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"

namespace hiplab::cli {

ExitStatus hand_in(const Options& options) {
    const course::Course course = read_course(options);
    print_mistakes(course);
    course::Progress progress(user_folder());
    try {
        progress.sync();
    } catch (const InputError& error) {
        fmt::print(stderr, "hiplab: {} The summary leaves out your answers.\n", error.what());
    }
    if (const std::string message = progress.take_message(); !message.empty())
        fmt::print(stderr, "hiplab: {}\n", message);
    const std::vector<std::filesystem::path> files =
        course::hand_in(course, progress, options.output.value_or(""));
    if (options.json) {
        print_created_json(files);
    } else {
        for (const std::filesystem::path& file : files) fmt::print("{}\n", file.string());
    }
    return AllWell;
}

}  // namespace hiplab::cli
