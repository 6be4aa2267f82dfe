#include "support/background.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "base/stopwatch.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

// It only ends a failing test.
constexpr double patience_seconds = 240;

std::string new_mark() {
    static int count = 0;
    return fmt::format("HIPLAB_TEST_MARK={}-{}", getpid(), ++count);
}

Words command_of(const std::string& mark, Words arguments) {
    arguments.insert(arguments.begin(), {"env", "-u", "DISPLAY", mark, hiplab_path()});
    return arguments;
}

}  // namespace

Background::Background(const Words& arguments) : mark_(new_mark()), process_(command_of(mark_, arguments)) {}

void Background::listen(const std::function<bool()>& is_enough) {
    const Stopwatch waited;
    process_.converse(
        "", [&](std::string_view text, bool is_error) { (is_error ? run_.errors : run_.output) += text; },
        [&] { return is_enough() || waited.seconds() > patience_seconds; });
}

std::string Background::await(const std::string& part) {
    listen([&] { return run_.errors.find(part) != std::string::npos; });
    return run_.errors;
}

void Background::signal(const std::string& name, int number) const {
    for (const pid_t id : find_processes(name + "\n", mark_)) kill(id, number);
}

Run Background::finish() {
    listen([] { return false; });
    process_.kill();
    const Ending ending = process_.wait();
    run_.status = ending.signal != 0 ? -ending.signal : ending.status;
    return run_;
}

}  // namespace hiplab::test
