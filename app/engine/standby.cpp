#include "engine/standby.hpp"

#include <condition_variable>
#include <mutex>

#include "base/errors.hpp"

namespace hiplab::engine {

CommandResult Standby::compile(const std::vector<std::string>& command, const std::string& source) {
    CommandResult result{.ending = {.status = 1}};
    starter_ = {};
    if (command != command_) waiting_.reset();
    if (const std::unique_ptr<Process> clang = std::move(waiting_)) {
        clang->converse(
            "#line 1 \"<stdin>\"\n" + source,
            [&](std::string_view text, bool is_error) { (is_error ? result.errors : result.output) += text; },
            {});
        result.ending = clang->wait();
    }
    // Errors are placed differently in an included file. This also makes up for a clang that has been killed.
    if (!result.ending.succeeded()) {
        std::vector<std::string> plain = command;
        plain.emplace_back("-");
        result = run_command(plain, source);
    }
    if (is_wanted) start_next(command);
    return result;
}

void Standby::start_next(std::vector<std::string> command) {
    command_ = command;
    // clang reads its main file first of all, but an included one only when it gets there.
    command.insert(command.end(), {"-include", "/proc/self/fd/0", "-iquote", ".", "/dev/null"});
    starter_ = std::jthread([this, command = std::move(command)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(delay_seconds_),
                                               [] { return false; });
        try {
            if (!stop.stop_requested()) waiting_ = std::make_unique<Process>(command);
        } catch (const MachineError&) {
            // The next compilation starts its own, and says why if it cannot.
        }
    });
}

}  // namespace hiplab::engine
