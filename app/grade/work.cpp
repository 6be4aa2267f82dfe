#include "grade/work.hpp"

#include <fmt/core.h>
#include <utility>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "course/saved/hand_in.hpp"
#include "grade/student_files.hpp"

namespace hiplab::grade {
namespace {

namespace fs = std::filesystem;
using Files = std::vector<StudentFile>;

constexpr std::size_t most_sources = 200, most_headers = 20, most_listed = 5;

std::string list_names(const std::vector<const StudentFile*>& files) {
    const std::vector<std::string> names = texts_of(files | std::views::take(most_listed), &StudentFile::place);
    return join(names, ", ") + (files.size() > most_listed ? " and more" : "");
}

bool is_handed_in_as(const StudentFile& file, const TaskNames& task) {
    return equal_in_any_case(file.name.parent_path().filename().string(), task.lesson) &&
           equal_in_any_case(without_extension(file.name), task.variant);
}

bool is_summary(const StudentFile& file) try {
    return file.name.filename() == "summary.md" && file.read().starts_with(course::summary_heading);
} catch (const InputError&) {
    return false;
}

// Leaves out the other tasks of a folder that `hiplab hand-in` wrote, which may well define the same function.
std::vector<const StudentFile*> find_sources(const Files& files, const TaskNames& task) {
    std::set<fs::path> hand_ins;
    for (const StudentFile& file : files) {
        if (is_summary(file)) hand_ins.insert(file.name.parent_path());
    }
    std::vector<const StudentFile*> sources;
    for (const StudentFile& file : files) {
        const bool is_other_task = file.name.has_parent_path() && !is_handed_in_as(file, task) &&
                                   hand_ins.contains(file.name.parent_path().parent_path());
        if (is_source(file.name) && !is_other_task) sources.push_back(&file);
    }
    if (sources.size() > most_sources)
        throw InputError("it has more than " + format_count(most_sources, "source file") + ".");
    if (!sources.empty()) return sources;
    if (!hand_ins.empty()) {
        throw InputError(
            fmt::format("the work that was handed in has no {}/{}.hip, so this task was not begun.",
                        task.lesson, task.variant));
    }
    for (const StudentFile& file : files) sources.push_back(&file);
    throw InputError(files.empty() ? "there is no file."
                                   : "there is no .hip file, only " + list_names(sources) + ".");
}

// The greater, the surer.
std::tuple<bool, bool, bool, bool> likelihood(const StudentFile& file, const TaskNames& task) {
    const std::string stem = lower_case(without_extension(file.name));
    const bool is_named = stem == lower_case(task.variant) || stem == lower_case(task.lesson) ||
                          stem == lower_case(task.function);
    try {
        const std::string text = file.read();
        const bool defines = mentions(text, "__global__") && mentions(text, task.function);
        return {is_handed_in_as(file, task), defines, defines && text.find("int main(") == std::string::npos,
                is_named};
    } catch (const InputError&) {
        return {is_handed_in_as(file, task), false, false, is_named};
    }
}

const StudentFile& choose(const Files& files, const TaskNames& task) {
    std::vector<const StudentFile*> best;
    std::tuple<bool, bool, bool, bool> surest;
    for (const StudentFile* file : find_sources(files, task)) {
        const auto sureness = likelihood(*file, task);
        if (sureness > surest) best.clear();
        surest = std::max(surest, sureness);
        if (sureness == surest) best.push_back(file);
    }
    const std::string text = best.front()->read();
    if (std::ranges::all_of(best, [&](const StudentFile* file) { return file->read() == text; }))
        return *best.front();
    throw InputError(fmt::format("any of {} could be the answer. Keep one, or name it {}.hip.",
                                 list_names(best), task.lesson));
}

// The student's own files that the source names in quotes, and those that they name.
std::vector<protocol::SourceText> find_headers(const Files& files, const StudentFile& chosen,
                                               const std::string& source) {
    std::set<std::string> wanted;
    std::vector<protocol::SourceText> headers;
    const auto note_includes = [&](std::string_view text) {
        for (const std::string_view line : split(text, '\n')) {
            if (!trim(line).starts_with('#')) continue;
            if (const auto pieces = split(line, '"'); pieces.size() > 2)
                wanted.insert(fs::path(pieces[1]).filename());
        }
    };
    note_includes(source);
    std::set<fs::path> taken{chosen.name};
    for (std::size_t before = 0; std::exchange(before, taken.size()) != taken.size();) {
        for (const StudentFile& file : files) {
            const fs::path name = file.name.lexically_relative(chosen.name.parent_path());
            if (!wanted.contains(name.filename()) || *name.begin() == ".." || !taken.insert(file.name).second)
                continue;
            if (headers.size() == most_headers)
                throw InputError("it includes more than " + format_count(most_headers, "file") +
                                 " of its own.");
            note_includes(headers.emplace_back(protocol::SourceText{name, file.read()}).text);
        }
    }
    return headers;
}

}  // namespace

Work find_work(const Submission& submission, const TaskNames& task) {
    Work work;
    try {
        const Files files = list_files(submission);
        const StudentFile& chosen = choose(files, task);
        work.file = printable(chosen.place);
        const std::string source = chosen.read();
        if (trim(source).empty()) throw InputError("the file is blank.");
        work.sources = {source, find_headers(files, chosen, source)};
    } catch (const InputError& error) {
        work.problem = std::string("Nothing to test: ") + error.what();
    }
    return work;
}

}  // namespace hiplab::grade
