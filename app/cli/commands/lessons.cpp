// hiplab lessons
#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"

namespace hiplab::cli {
namespace {

void print_knob(const course::Knob& knob) {
    fmt::print("{:20}--set {}={}  (from {} to {})\n", "", knob.id, knob.initial, knob.min, knob.max);
}

Json course_json(const course::Course& course) {
    Json list = Json::array();
    for (const auto& lesson : course.lessons) {
        Json variants = Json::array(), broken = Json::array(), knobs = Json::array(), steps = Json::array(),
             exercises = Json::array();
        for (const course::Step& step : lesson->guide.steps) steps.push_back(step.id);
        for (const course::Exercise& exercise : lesson->guide.exercises) exercises.push_back(exercise.id);
        for (const auto& variant : lesson->variants) {
            if (const std::optional<course::Flaw>& flaw = variant->flaw) {
                broken.push_back({{"id", variant->id},
                                  {"gives", flaw->finding ? name_of(*flaw->finding) : "wrong-result"},
                                  {"settings", flaw->settings}});
            } else {
                variants.push_back(variant->id);
            }
            for (const course::Knob& knob : variant->knobs) {
                const auto number = [&](double value) {
                    return knob.is_whole ? Json(std::llround(value)) : Json(value);
                };
                knobs.push_back({{"id", knob.id},
                                 {"variant", variant->id},
                                 {"default", number(knob.initial)},
                                 {"min", number(knob.min)},
                                 {"max", number(knob.max)}});
            }
        }
        list.push_back({{"id", lesson->id},
                        {"title", lesson->title},
                        {"summary", lesson->summary},
                        {"variants", variants},
                        {"broken_variants", broken},
                        {"knobs", knobs},
                        {"steps", steps},
                        {"exercises", exercises}});
    }
    return list;
}

class LessonsCommand : public Command {
public:
    int run(const Options& options) override {
        const course::Course course = read_course(options);
        print_mistakes(course);
        if (options.json) {
            print_json(course_json(course));
            return AllWell;
        }
        for (const auto& lesson : course.lessons) {
            fmt::print("{:<20}{}: {}\n", lesson->id, lesson->title, lesson->summary);
            std::ranges::for_each(lesson->knobs, print_knob);
            for (const auto& variant : lesson->variants) {
                fmt::print("  {:<18}{}{}\n", variant->id, variant->flaw ? "Broken on purpose. " : "",
                           variant->about);
                for (const course::Knob& knob : variant->knobs) {
                    if (std::ranges::count(lesson->knobs, knob.id, &course::Knob::id) == 0) print_knob(knob);
                }
            }
        }
        return AllWell;
    }
};

const Registration<LessonsCommand> lessons_registration(10, "lessons", "List the lessons and their variants");

}  // namespace
}  // namespace hiplab::cli
