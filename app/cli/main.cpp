// hiplab: the window, and the command line that can compute whatever the window can.
#include <algorithm>
#include <cstdio>

#include "base/errors.hpp"
#include "base/os/tuning.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "lab/remote/askpass.hpp"

namespace hiplab::cli {
namespace {

int dispatch(const Options& options) {
    switch (options.command) {
        case Command::Window: return open_window(options);
        case Command::Lessons: return list_lessons(options);
        case Command::Devices: return list_devices(options);
        case Command::Doctor: return doctor(options);
        case Command::Setup: return set_up(options);
        case Command::Launch: return launch(options);
        case Command::Estimate: return estimate_launch(options);
        case Command::Sweep: return sweep(options);
        case Command::Bench: return bench(options);
        case Command::Calibrate: return calibrate(options);
        case Command::Run: return run_program(options);
        case Command::Export: return export_lesson(options);
        case Command::Exercise: return test_exercise(options);
        case Command::Glossary: return look_up(options);
        case Command::HandIn: return hand_in(options);
        case Command::Grade: return grade_class(options);
        case Command::Validate: return validate(options);
        case Command::NewLesson: return new_lesson(options);
        case Command::Done: break;
    }
    return AllWell;
}

int run(int count, const char* const* words) {
    const auto fail = [&](const std::exception& error, ExitStatus status) {
        std::fprintf(stderr, "hiplab: %s\n", error.what());
        // The flags may be the very thing that could not be parsed.
        const bool json = std::count(words, std::find(words, words + count, std::string_view("--")),
                                     std::string_view("--json")) > 0;
        if (json && std::ferror(stdout) == 0) print_json(error.what(), status);
        return status;
    };
    reuse_large_blocks();
    try {
        const int status = dispatch(parse_options(count, words));
        if (std::fflush(stdout) != 0) throw MachineError("cannot write to standard output: " + system_reason());
        return status;
    } catch (const InputError& error) {
        return fail(error, BadInput);
    } catch (const std::exception& error) {
        return fail(error, MachinesFault);
    }
}

}  // namespace
}  // namespace hiplab::cli

int main(int count, char** words) {
    if (const std::optional<int> status = hiplab::lab::ask_for_ssh(count, words)) return *status;
    return hiplab::cli::run(count, words);
}
