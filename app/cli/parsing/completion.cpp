// hiplab --complete WORD...
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "cli/parsing/grammar.hpp"
#include "cli/settings.hpp"

namespace hiplab::cli {
namespace {

using Names = std::vector<std::string>;

// What the words before the last one have settled.
struct Context {
    const Grammar* command = nullptr;
    const Grammar::Word* flag = nullptr;  // If it still waits for its value.
    std::size_t operands = 0;
    Options options = {};  // Only the lesson, and where to look for it.
};

bool names_lesson(const Grammar::Word& word) {
    return word.name == "lesson" || word.name == "--lesson" || word.shape == "LESSON";
}

const Grammar::Word* next_value(const Context& context) {
    if (context.flag != nullptr) return context.flag;
    const std::vector<Grammar::Word>& operands = context.command->operands;
    if (context.operands < operands.size()) return &operands[context.operands];
    return !operands.empty() && operands.back().repeats ? &operands.back() : nullptr;
}

Context read(const Grammar& grammar, const Names& typed) {
    Context context{&grammar};
    for (const std::string& word : typed) {
        const Grammar& command = *context.command;
        if (word == "=") continue;  // Bash makes three words of --flag=value.
        if (context.flag == nullptr && word.starts_with('-')) {
            const auto flag = std::ranges::find(command.flags, word, &Grammar::Word::name);
            if (flag != command.flags.end() && !flag->shape.empty()) context.flag = &*flag;
        } else if (const Grammar::Word* value = next_value(context)) {
            if (names_lesson(*value)) context.options.lesson = word;
            if (value->name == "--lessons") context.options.lesson_folders.push_back(word);
            if (std::exchange(context.flag, nullptr) == nullptr) ++context.operands;
        } else if (const auto next = std::ranges::find(command.commands, word, &Grammar::name);
                   next != command.commands.end()) {
            context.command = &*next;
        }
    }
    return context;
}

// Those of a shape such as dark|light. In N|WxH the capitals stand for something else.
Names choices_in(const std::string& shape) {
    if (std::ranges::any_of(shape, [](unsigned char letter) { return std::isupper(letter); })) return {};
    const std::vector<std::string_view> choices = split(shape, '|');
    return {choices.begin(), choices.end()};
}

Names values_of(const Grammar::Word& word, const Options& options) {
    if (names_lesson(word)) return texts_of(read_course(options).lessons, &course::Lesson::id);
    if (word.name == "--variant" && options.lesson)
        return texts_of(read_lesson(options)->variants, &course::Variant::id);
    if ((word.name == "exercise" || word.name == "--exercise") && options.lesson)
        return texts_of(read_lesson(options)->guide.exercises, &course::Exercise::id);
    if (word.name == "--gpu") return texts_of(estimate::shipped_gpus(), &estimate::Gpu::id);
    if (word.name == "--device")
        return texts_of(lab::all_backends, [](lab::Backend backend) { return name_of(backend); });
    return choices_in(word.shape);
}

Names candidates(const Context& context, const std::string& begun) {
    if (context.flag == nullptr && begun.starts_with('-'))
        return texts_of(context.command->flags, &Grammar::Word::name);
    if (const Grammar::Word* value = next_value(context)) return values_of(*value, context.options);
    return texts_of(context.command->commands, &Grammar::name);
}

}  // namespace

void print_completions(const Grammar& grammar, Names typed) {
    if (typed.empty() || typed.back() == "=") typed.emplace_back();
    const std::string begun = typed.back();
    typed.pop_back();
    if (std::ranges::count(typed, "--") > 0) return;  // The rest is for the learner's program.
    try {
        for (const std::string& name : candidates(read(grammar, typed), begun)) {
            if (name.starts_with(begun)) fmt::print("{}\n", name);
        }
    } catch (const InputError&) {
        // A mistyped lesson has no variants, and the middle of a line is no place to complain of it.
        return;
    }
}

}  // namespace hiplab::cli
