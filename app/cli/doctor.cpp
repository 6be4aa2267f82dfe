// hiplab doctor
#include <fmt/core.h>

#include <algorithm>

#include "base/os/files.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "grade/courier.hpp"
#include "gui/gui.hpp"

namespace hiplab::cli {
namespace {

using Lessons = std::vector<std::shared_ptr<const course::Lesson>>;

void print_checks(const std::vector<lab::Check>& checks) {
    for (const lab::Check& check : checks) {
        constexpr std::array states{"ok", "--", "MISSING"};
        fmt::print("{:<9}{:<21}{}\n", states.at(static_cast<std::size_t>(check.state)), check.name,
                   check.detail);
        // One that a later line gives is said there, beside its cause.
        const auto later =
            std::ranges::count(&check + 1, checks.data() + checks.size(), check.mend, &lab::Check::mend);
        if (!check.mend.empty() && later == 0) fmt::print("{:30}To mend: {}\n", "", check.mend);
    }
    fmt::print("\n");
}

Lessons lessons_to_test(const Options& options) {
    if (!options.self_test) {
        if (options.output || options.timeout || !options.only.empty())
            throw InputError("--report, --only and --timeout are for `hiplab doctor --self-test`.");
        return {};
    }
    const course::Course course = read_course(options);
    print_mistakes(course);
    Lessons lessons;
    for (const std::string& id : options.only) lessons.push_back(course.lesson(id));
    return lessons.empty() ? course.lessons : lessons;
}

void try_lessons(const Lessons& lessons, const lab::Request& base, lab::BlockingSession& session,
                 lab::SelfTest& test, bool prints) {
    for (const auto& lesson : lessons) {
        std::fflush(stdout);
        const std::size_t before = test.trials.size(), failed_before = test.failures();
        lab::Request request = base;
        request.lesson = lesson;
        test.try_lesson(request, session);
        if (!prints) continue;
        const std::size_t count = test.trials.size() - before, failed = test.failures() - failed_before;
        fmt::print("{:<9}{:<21}{} of {} right\n", failed == 0 ? "ok" : "FAILED", lesson->id, count - failed,
                   count);
        for (std::size_t i = before; i < test.trials.size(); ++i) {
            const lab::SelfTest::Trial& trial = test.trials[i];
            if (!trial.passed) fmt::print("{:30}{}, at {}: {}\n", "", trial.variant, trial.size, trial.detail);
        }
    }
    test.save(test.summary());
    if (prints) fmt::print("\n{} The report is {}.\n", test.summary(), test.report);
}

}  // namespace

ExitStatus doctor(const Options& options) {
    const Lessons lessons = lessons_to_test(options);
    const std::string report = options.output.value_or("hiplab-self-test.md");
    if (options.self_test) require_writable(report);
    lab::Request base{.gpu = read_gpu(options)};
    base.timeout_seconds = read_timeout(options).value_or(base.timeout_seconds);
    base.options.wavefront = read_wavefront(options);

    lab::Survey survey = survey_for(options);
    std::vector<lab::Check> checks = lab::diagnose(survey);
    checks.push_back(grade::diagnose_sandbox());
    checks.push_back(gui::diagnose_display());
    const bool usable = !survey.devices.empty();
    if (!options.json) print_checks(checks);
    if (usable) base.device = survey.choose(options.device.value_or(""));
    // With --device, the other backends were not asked.
    const std::string outcome = usable           ? "Kernels will run on " + base.device.name() + "."
                                : options.device ? "There is no device " + *options.device + "."
                                                 : "No device can run kernels.";
    if (!options.json) fmt::print("{}\n", outcome);

    std::optional<lab::SelfTest> test;
    if (options.self_test) {
        test = {base.device, report, lab::describe_machine(HIPLAB_VERSION, checks)};
        if (usable) {
            lab::BlockingSession session(std::move(survey));
            try_lessons(lessons, base, session, *test, !options.json);
        } else {
            // What was found of the machine is all the more worth sending.
            write_file(report, "# hiplab's self-test\n\n" + outcome + "\n\n" + test->preamble);
            if (!options.json) fmt::print("The report is {}.\n", report);
            test.reset();
        }
    }
    if (options.json) print_json(checks, usable, test);
    return usable && (!test || test->failures() == 0) ? AllWell : MachinesFault;
}

}  // namespace hiplab::cli
