// hiplab lessons
#include <fmt/core.h>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"

namespace hiplab::cli {

ExitStatus list_lessons(const Options& options) {
    const course::Course course(data_folder());
    if (options.json) {
        print_json(course);
        return AllWell;
    }
    for (const auto& lesson : course.lessons) {
        fmt::print("{:<16}{}: {}\n", lesson->id, lesson->title, lesson->summary);
        for (const auto& variant : lesson->variants) {
            fmt::print("  {:<14}{}\n", variant->id, variant->about);
            for (const course::Knob& knob : variant->knobs) {
                fmt::print("{:16}--set {}={}  (from {} to {})\n", "", knob.id, knob.initial, knob.min,
                           knob.max);
            }
        }
    }
    return AllWell;
}

}  // namespace hiplab::cli
