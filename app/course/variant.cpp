#include "course/variant.hpp"

#include <algorithm>

namespace hiplab::course {

Number::Number(std::string_view argument) : value{std::string(argument)} {
    for (const protocol::ElementInfo& info : protocol::element_types) {
        const std::string opening = std::string(info.word) + "(";
        if (!info.is_real || !argument.starts_with(opening) || !argument.ends_with(')')) continue;
        type = static_cast<protocol::ElementType>(&info - protocol::element_types.data());
        value.text = argument.substr(opening.size(), argument.size() - opening.size() - 1);
    }
}

std::vector<PassRule> Variant::passes() const {
    if (kernel() != nullptr && !kernel()->passes.empty()) return kernel()->passes;
    return {PassRule{task.kernel}};
}

std::optional<std::uint32_t> Task::find_buffer(std::string_view name) const {
    const auto found = std::ranges::find(buffers, name, &BufferRule::name);
    if (found == buffers.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - buffers.begin());
}

void add_launch_variables(Variables& variables, const Variant& variant, protocol::Dim3 block,
                          const KnobValues& knobs) {
    variables["block_x"] = block.x;
    variables["block_y"] = block.y;
    variables["block_z"] = block.z;
    for (const Knob& knob : variant.knobs) {
        const auto set = knobs.find(knob.id);
        // Another variant's knob of this name may have a wider range.
        variables[knob.id] = set != knobs.end() ? std::clamp(set->second, knob.min, knob.max) : knob.initial;
    }
}

}  // namespace hiplab::course
