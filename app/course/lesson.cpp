#include "course/lesson.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace hiplab::course {
namespace {

template <class T>
std::shared_ptr<const T> find_by_id(const std::vector<std::shared_ptr<const T>>& items, std::string_view kind,
                                    std::string_view name) {
    std::vector<std::string> ids;
    for (const auto& item : items) {
        if (item->id == lower_case(name)) return item;
        ids.push_back(item->id);
    }
    throw InputError(unknown_name_message(kind, name, ids));
}

}  // namespace

std::shared_ptr<const Variant> Lesson::variant(std::string_view name) const {
    return find_by_id(variants, "variant", name);
}

std::shared_ptr<const Variant> Lesson::variant_from_file(const std::filesystem::path& file) const {
    auto own = std::make_shared<Variant>(*variants.front());
    own->source = read_text_file(file);
    own->file = file;
    own->id = own->title = file.filename();
    own->about = "Your own kernel, launched as the lesson's first variant is.";
    return own;
}

Variables Lesson::variables(Size size) const {
    Variables variables{{size_names.front(), static_cast<double>(size.width)}};
    if (size_names.size() > 1) variables[size_names[1]] = static_cast<double>(size.height);
    return variables;
}

void add_launch_variables(Variables& variables, const Variant& variant, protocol::Dim3 block,
                          const std::map<std::string, std::int64_t>& knobs) {
    variables["block_x"] = block.x;
    variables["block_y"] = block.y;
    variables["block_z"] = block.z;
    for (const Knob& knob : variant.knobs) {
        const auto set = knobs.find(knob.id);
        variables[knob.id] = static_cast<double>(set != knobs.end() ? set->second : knob.initial);
    }
}

Course::Course(const std::filesystem::path& data) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(data / "lessons", ignored)) {
        if (entry.is_directory()) lessons.push_back(std::make_shared<Lesson>(load_lesson(entry.path(), data)));
    }
    if (lessons.empty()) {
        throw MachineError("there are no lessons in " + (data / "lessons").string() +
                           ". Run ./start to rebuild.");
    }
    std::ranges::sort(lessons, {}, [](const auto& lesson) { return std::tie(lesson->order, lesson->id); });
}

std::shared_ptr<const Lesson> Course::lesson(std::string_view name) const {
    return find_by_id(lessons, "lesson", name);
}

}  // namespace hiplab::course
