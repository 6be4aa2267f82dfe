#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/grammar.hpp"

namespace hiplab::cli {
namespace {

CLI::Option* add_text(CLI::App& app, const std::string& flag, Typed& value, const std::string& shape,
                      const std::string& about) {
    return app
        .add_option_function<std::string>(
            flag, [&value](const std::string& text) { value = text; }, about)
        ->type_name(shape)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& values,
              const std::string& shape, const std::string& about) {
    const auto add = [&values](const std::vector<std::string>& more) {
        values.insert(values.end(), more.begin(), more.end());
    };
    app.add_option_function<std::vector<std::string>>(flag, add, about)
        ->type_name(shape)
        ->allow_extra_args(false);
}

// A script's unset variable must not stand for the current folder.
std::string require_name(const std::string& folder) {
    return folder.empty() ? "the folder's name is empty" : "";
}

void add_checking(CLI::App& app, Options& options, const std::string& about) {
    app.add_flag("--check", options.check, about);
    add_text(app, "--shuffle", options.shuffle, "SEED",
             "Run wavefronts and blocks in a mixed order on the CPU engine, so that races show");
}

void add_run(CLI::App& app, Options& options) {
    app.add_option("files", options.files, "The source files: .hip, .cpp, .cu or .c")
        ->type_name("FILE")
        ->required();
    add_list(app, "-I", options.include_folders, "DIR", "Look for headers there too");
    add_list(app, "-D", options.defines, "NAME[=VALUE]", "Define a macro");
    add_checking(app, options, "Find races, stray accesses and other silent faults, on the CPU engine");
    app.add_flag("--profile", options.profile,
                 "List each allocation, copy and launch, with a GPU's estimated time");
    add_text(app, "--report", options.output, "OUT.json", "Save the findings");
    add_text(app, "--timeout", options.timeout, "SECONDS", "How long the program may run");
    app.footer("What follows -- goes to the program. With no finding, the exit status is the program's own.");
}

void add_common(CLI::App& app, Options& options) {
    app.add_flag_callback("--json", [&options] { options.json = true; }, "Print one JSON document");
    add_text(app, "--device", options.device, "ID", "cpu, hip:0, cuda:0... (default: the best found)");
    add_text(app, "--remote", options.remote, "[USER@]HOST", "Use the devices of another machine, through ssh");
    add_text(app, "--via", options.via, "'PREFIX'",
             "Start the runner behind a command, such as 'srun --gpus=1'");
    add_text(app, "--idle", options.idle, "SECONDS",
             "Give an idle allocation back after this long (default: 300)");
    add_text(app, "--gpu", options.gpu, "ID|FILE",
             "The GPU to estimate for: h100 (default), mi300x, mi250x, rx7900xtx");
    add_text(app, "--wavefront", options.wavefront, "32|64",
             "Lanes in a wavefront on the CPU engine (default: 32)");
    add_list(app, "--lessons", options.lesson_folders, "DIR", "Add a teacher's lessons");
}

void add_grade(CLI::App& app, Options& options) {
    add_text(app, "lesson", options.lesson, "LESSON", "One that `hiplab lessons` lists")->required();
    add_text(app, "folder", options.submissions, "DIR",
             "STUDENT.hip files, a folder a student, or an unzipped download")
        ->required();
    add_text(app, "--exercise", options.exercise, "ID", "The task (default: the lesson's --kernel function)");
    add_text(app, "--variant", options.variant, "ID", "Or the task of writing this variant, with its launch");
    add_list(app, "--test", options.tests, "SETTINGS", "Add a test, such as 'size=100 block=33'");
    add_list(app, "--budget", options.budgets, "RULE", "Add a budget, such as 'sectors_per_request <= 4'");
    add_text(app, "--seed", options.seed, "N",
             "Of the inputs and sizes (default: the last run's, or a digest of the work)");
    add_text(app, "--output", options.output, "DIR",
             "Where the marks and feedback go (default: DIR-marks/TASK)")
        ->check(require_name);
    app.add_flag("--csv", options.csv, "Print CSV");
    add_text(app, "--jobs", options.jobs, "N", "Submissions at a time (default: one a core, or 32 with --via)");
    add_text(app, "--timeout", options.timeout, "SECONDS", "The backstop for one submission (default: 60)");
}

void add_course_commands(const auto& add_command, Options& options) {
    CLI::App& exercise = add_command("exercise", Command::Exercise, "Test your answer to an exercise");
    add_text(exercise, "lesson", options.lesson, "LESSON", "One that `hiplab lessons` lists")->required();
    add_text(exercise, "exercise", options.exercise, "ID", "Leave it out to list the lesson's exercises");
    add_text(exercise, "--kernel", options.kernel, "FILE.hip", "The answer (default: your edit in the window)");
    add_text(exercise, "--timeout", options.timeout, "SECONDS", "How long a kernel may run (default: 10)");
    add_command("glossary", Command::Glossary, "Look up a term or a question")
        .add_option("words", options.words, "Leave them out to list everything");
    add_text(
        add_command("hand-in", Command::HandIn, "Copy your answers and kernels to a folder for your teacher"),
        "folder", options.output, "DIR", "A new folder")
        ->check(require_name)
        ->required();
    add_grade(add_command("grade", Command::Grade, "Mark a class's submissions, each in a sandbox"), options);
    add_text(add_command("new-lesson", Command::NewLesson, "Start a lesson of your own from the template"),
             "folder", options.output, "DIR", "A new folder, whose name becomes the lesson's id")
        ->check(require_name)
        ->required();
    CLI::App& validate =
        add_command("validate", Command::Validate, "Test lessons: their variants, claims and exercises");
    validate.add_option("lesson", options.words, "Ids or folders (default: those of --lessons, or else all)");
    add_list(validate, "--only", options.only, "ID",
             "Only that variant, step or exercise; or variants, steps or exercises");
    validate.add_flag("--show", options.show, "Print what passes too, and each step's explanation");
    validate.add_flag("--untimed", options.untimed, "Leave out claims that rest on this machine's clock");
    add_text(validate, "--timeout", options.timeout, "SECONDS", "How long a kernel may run (default: 10)");
}

void add_launch_settings(CLI::App& app, Options& options) {
    add_text(app, "--variant", options.variant, "ID", "One of the lesson's kernels (default: its first)");
    add_text(app, "--kernel", options.kernel, "FILE.hip", "Your own kernel, in place of the lesson's first");
    add_text(app, "--size", options.size, "N|WxH",
             "Elements, a matrix's side, or the size to scale the picture to");
    add_text(app, "--block", options.block, "X[xY[xZ]]", "Threads in a block");
    add_text(app, "--grid", options.grid, "X[xY[xZ]]", "Blocks in the grid (default: enough for the size)");
    add_list(app, "--set", options.knobs, "KNOB=VALUE", "Set one of the variant's knobs");
    add_text(app, "--image", options.image, "FILE", "The picture, for a lesson that takes one");
    add_text(app, "--timeout", options.timeout, "SECONDS", "How long a kernel may run (default: 10)");
}

void add_bench(CLI::App& app, Options& options) {
    add_text(app, "lesson", options.lesson, "ID", "Leave it out for all that have a tuned variant");
    add_text(app, "--kernel", options.kernel, "FILE.hip", "Your own kernel, beside the lesson's");
    add_text(app, "--size", options.size, "N|WxH", "The size (default: far beyond the cache)");
    add_text(app, "--image", options.image, "FILE", "The picture, for a lesson that takes one");
    add_text(app, "--timeout", options.timeout, "SECONDS", "How long a kernel may run (default: 10)");
}

void add_doctor(CLI::App& app, Options& options) {
    app.add_flag("--self-test", options.self_test, "Also run every lesson on the device, and write a report");
    add_text(app, "--report", options.output, "OUT.md",
             "The self-test's report (default: hiplab-self-test.md)");
    add_list(app, "--only", options.only, "LESSON", "Test only that lesson");
    add_text(app, "--timeout", options.timeout, "SECONDS", "How long a kernel may run (default: 10)");
}

void add_window(CLI::App& app, Options& options) {
    add_text(app, "--lesson", options.lesson, "ID", "The lesson that the window opens on (default: your last)");
    add_text(app, "--go", options.line, "LINE", "Open on the page and the settings of a teacher's line");
    app.add_flag("--projector", options.projector, "Open in large type, with the answers hidden");
    add_launch_settings(app, options);
    add_text(app, "--shuffle", options.shuffle, "SEED", "Start with wavefronts and blocks in a mixed order");
    add_list(app, "--program", options.files, "FILE",
             "Open a whole program, one with its own main(). Repeat it for more files");
    app.add_flag("--scene", options.scene, "Play the built-in moving scene");
    add_text(app, "--video", options.video, "FILE", "Play a video");
    add_text(app, "--camera", options.camera, "DEVICE",
             "Play a camera: /dev/video0, or lavfi:testsrc2 for a synthetic one");
    add_text(app, "--window", options.window_size, "WxH", "The window's size in pixels");
    add_text(app, "--theme", options.theme, "dark|light", "The window's colours (default: as you left them)");
    add_text(app, "--screenshot", options.screenshot, "OUT.png",
             "Draw the first result, save the window, and exit");
    add_text(app, "--widget-map", options.widget_map, "FILE",
             "Keep FILE up to date with what is on screen, and where, for tests");
}

// The manual page and the shells' completions are made from this, so they cannot fall behind.
Grammar grammar_of(const CLI::App& app) {
    Grammar grammar{app.get_name(), app.get_description(), app.get_footer()};
    for (const CLI::Option* option : app.get_options()) {
        if (option->get_group().empty()) continue;  // CLI11's way to hide one.
        (option->nonpositional() ? grammar.flags : grammar.operands)
            .push_back({.name = option->get_name(),
                        .shape = option->get_items_expected_max() == 0 ? "" : option->get_type_name(),
                        .about = option->get_description(),
                        .is_required = option->get_required(),
                        .repeats = option->get_expected_max() > 1});
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        if (!command->get_group().empty()) grammar.commands.push_back(grammar_of(*command));
    }
    return grammar;
}

// Flags that only the window has would otherwise be dropped in silence when a command follows them.
void refuse_window_flags(const CLI::App& app, const CLI::App& command) {
    for (const CLI::Option* option : app.get_options()) {
        if (option->count() > 0 && command.get_option_no_throw(option->get_name()) == nullptr) {
            throw InputError(option->get_name() + " is not a flag of `hiplab " + command.get_name() + "`.");
        }
    }
}

void refuse_extras(const CLI::App& app, const std::vector<std::string>& commands) {
    const std::vector<std::string> extras = app.remaining(true);
    if (extras.empty()) return;
    const bool in_command = !app.get_subcommands().empty();
    if (!extras[0].starts_with('-')) {
        throw InputError(in_command ? "unexpected word '" + extras[0] + "'. Run `hiplab --help`."
                                    : unknown_name_message("command", extras[0], commands));
    }
    std::vector<std::string> flags;
    for (const CLI::Option* option : (in_command ? *app.get_subcommands()[0] : app).get_options()) {
        if (option->nonpositional()) flags.push_back(option->get_name());
    }
    throw InputError(unknown_name_message("flag", split(extras[0], '=')[0], flags));
}

}  // namespace

Options parse_options(int count, const char* const* words) {
    Options options;
    CLI::App app("hiplab: a sandbox for learning GPU programming in HIP. With no command, it opens the window.",
                 "hiplab");
    app.footer(
        "Exit status: 0 all well; 1 the kernel is at fault; 2 bad usage or input; 3 the machine is at fault.");
    app.set_version_flag("--version", "hiplab " HIPLAB_VERSION);
    app.allow_extras();
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(26);
    add_common(app, options);
    add_window(app, options);

    std::vector<std::string> commands;
    const auto add_command = [&](const char* name, Command command, const char* about) -> CLI::App& {
        commands.emplace_back(name);
        CLI::App& added =
            *app.add_subcommand(name, about)->callback([&options, command] { options.command = command; });
        add_common(added, options);
        return added;
    };
    add_command("lessons", Command::Lessons, "List the lessons and their variants");
    add_command("devices", Command::Devices, "List the devices, the best first");
    add_command("setup", Command::Setup, "Build the runner in your home folder on the --remote machine");
    add_doctor(
        add_command("doctor", Command::Doctor, "Say what this machine has, and how to get what it lacks"),
        options);
    const auto add_lesson_command = [&](const char* name, Command command, const char* about) -> CLI::App& {
        CLI::App& added = add_command(name, command, about);
        add_text(added, "lesson", options.lesson, "ID", "One that `hiplab lessons` lists")->required();
        add_launch_settings(added, options);
        return added;
    };
    CLI::App& launch =
        add_lesson_command("launch", Command::Launch, "Run a lesson's kernel, check its answer and time it");
    add_text(launch, "--output", options.output, "OUT.png", "Save the output as an 8-bit gray PNG");
    launch.add_flag("--profile", options.profile, "Also count what the kernel does, and estimate a GPU's time");
    add_checking(
        launch, options,
        "Also look for races, stray accesses and other silent faults, at a small size unless one is given");
    add_run(add_command("run", Command::Run, "Build and run a whole program"), options);
    add_text(add_lesson_command("export", Command::Export, "Write a launch as a program of its own"), "folder",
             options.output, "DIR", "Where to put it, with its Makefile")
        ->required();
    add_lesson_command("estimate", Command::Estimate,
                       "Estimate a GPU's time from a sample of the work, at any size");
    CLI::App& sweep = add_lesson_command("sweep", Command::Sweep, "Try many block shapes, sizes or variants");
    add_text(sweep, "--over", options.over, "blocks|sizes|variants", "What to vary (default: blocks)");
    sweep.add_flag("--csv", options.csv, "Print CSV");
    add_bench(add_command("bench", Command::Bench, "Time variants beside the library and the GPU's ceiling"),
              options);
    add_text(add_command("calibrate", Command::Calibrate, "Measure this GPU into a profile for --gpu"), "file",
             options.output, "OUT.toml", "Where to save it")
        ->required();
    add_course_commands(add_command, options);

    if (count > 1 && (words[1] == manual_flag || words[1] == complete_flag)) {
        const Grammar grammar = grammar_of(app);
        words[1] == manual_flag ? print_manual_page(grammar, app.version())
                                : print_completions(grammar, {words + 2, words + count});
        return {.command = Command::Done};
    }
    const auto* const own_end = std::find(words, words + count, std::string_view("--"));
    if (own_end != words + count && std::find(words, own_end, std::string_view("run")) != own_end) {
        options.arguments.assign(own_end + 1, words + count);
        count = static_cast<int>(own_end - words);
    }
    try {
        app.parse(count, words);
    } catch (const CLI::Success& done) {
        app.exit(done);
        return {.command = Command::Done};
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + ". Run `hiplab --help`.");
    }
    refuse_extras(app, commands);
    for (const CLI::App* command : app.get_subcommands()) refuse_window_flags(app, *command);
    return options;
}

}  // namespace hiplab::cli
