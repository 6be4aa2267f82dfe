#include "runner/diagnostics.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/text.hpp"

namespace hiplab::runner {
namespace {

using protocol::Finding;
using protocol::FindingKind;

constexpr std::size_t max_errors = 10;
constexpr std::size_t max_length = 2000;

// "kernel.hip:7:3" from clang, "kernel.hip(7)" from NVRTC.
std::uint32_t line_named_in(std::string_view text) {
    if (text.starts_with("At end of source")) return UINT32_MAX;
    const std::size_t start = text.find(source_name);
    std::uint32_t line = 0;
    if (start != std::string_view::npos && start + source_name.size() < text.size()) {
        std::from_chars(text.data() + start + source_name.size() + 1, text.data() + text.size(), line);
    }
    return line;
}

// Where the message starts, if the line is an error's first.
std::size_t message_start(std::string_view line) {
    if (line.starts_with(' ')) return std::string_view::npos;  // Quoted source.
    for (const std::string_view tag : {"error: ", "error   : "}) {
        const std::size_t start = line.find(tag);
        if (start != std::string_view::npos && start < line.find("warning")) return start + tag.size();
    }
    return std::string_view::npos;
}

}  // namespace

std::vector<Finding> parse_errors(std::string_view log) {
    std::vector<Finding> findings;
    bool in_error = false;
    std::uint32_t included_at = 0;
    for (const std::string_view line : split(log, '\n')) {
        if (const std::size_t start = message_start(line); start != std::string_view::npos) {
            if (findings.size() == max_errors) break;
            findings.push_back({FindingKind::CompileError, line_named_in(line.substr(0, start)),
                                std::string(trim(line.substr(start, max_length)))});
            if (findings.back().line == 0) findings.back().line = included_at;
            in_error = true;
        } else if (line.starts_with("In file included from") && line_named_in(line) != 0) {
            included_at = line_named_in(line);
        } else if (in_error && (line.starts_with(' ') || line.find("note: ") != std::string_view::npos)) {
            // An error inside a header is traced back to the learner's line by the notes after it.
            Finding& finding = findings.back();
            if (finding.line == 0) finding.line = line_named_in(line);
            if (line.find("call to __host__ function") != std::string_view::npos &&
                !finding.message.ends_with('?'))
                finding.message += ". Is __device__ missing from that function?";
            if (line.starts_with(' ') && finding.detail.size() < max_length) {
                finding.detail += std::string(line.substr(0, max_length)) + "\n";
            }
            in_error = line.starts_with(' ') || finding.line == 0;
        } else {
            in_error = false;
        }
    }
    if (findings.empty()) {
        findings.push_back(
            {FindingKind::CompileError, 0, "the compiler failed", std::string(log.substr(0, max_length))});
    }
    return findings;
}

std::string signature_test(const protocol::Function& kernel) {
    std::string text = "\nnamespace hiplab_test {\ntemplate <class> struct Fits { enum { value = 0 }; };\n";
    std::vector<std::string> parameters, types, tests;
    for (const protocol::Argument& argument : kernel.arguments) {
        const std::size_t i = types.size();
        const std::string_view type = name_of(argument.type);
        text += fmt::format("template <class> struct Fits{} {{ enum {{ value = 0 }}; }};\n", i);
        std::vector<std::string> allowed{std::string(type)};
        if (argument.is_buffer()) {
            allowed = {fmt::format("{}*", type), fmt::format("const {}*", type),
                       fmt::format("volatile {}*", type), fmt::format("const volatile {}*", type)};
        } else if (argument.type == protocol::ElementType::Int) {
            allowed.emplace_back("unsigned");
        }
        for (const std::string& spelling : allowed) {
            text += fmt::format("template <> struct Fits{}<{}> {{ enum {{ value = 1 }}; }};\n", i, spelling);
        }
        parameters.push_back(fmt::format("class P{}", i));
        types.push_back(fmt::format("P{}", i));
        tests.push_back(fmt::format("Fits{0}<P{0}>::value != 0", i));
    }
    return text + fmt::format(
                      "template <{}> struct Fits<void({})> {{ enum {{ value = {} }}; }};\n"
                      "static_assert(Fits<decltype(::{})>::value != 0, \"\");\n}}\n",
                      join(parameters, ", "), join(types, ", "), join(tests, " && "), kernel.name);
}

Finding wrong_signature(const protocol::Function& kernel, const std::vector<protocol::Buffer>& buffers) {
    std::vector<std::string> parameters;
    for (const protocol::Argument& argument : kernel.arguments) {
        const auto buffer = static_cast<std::size_t>(argument.buffer);
        const bool is_input = buffer < buffers.size() && buffers[buffer].role != protocol::Role::Output;
        parameters.push_back(fmt::format("{}{}{} {}", is_input ? "const " : "", name_of(argument.type),
                                         argument.is_buffer() ? "*" : "", argument.name));
    }
    std::uint32_t line = 0, number = 0;
    for (const std::string_view text : split(kernel.source, '\n')) {
        ++number;
        if (line == 0 && text.find("void " + kernel.name) != std::string_view::npos) line = number;
    }
    return {FindingKind::CompileError, line,
            fmt::format("The file must define `__global__ void {}({})`.", kernel.name, join(parameters, ", "))};
}

}  // namespace hiplab::runner
