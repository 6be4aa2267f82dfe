#include "base/process.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace hiplab {

std::string Ending::describe() const {
    if (signal == 0) return "exit status " + std::to_string(status);
    return "signal " + std::to_string(signal) + ", " + strsignal(signal);
}

Process::Process(const std::vector<std::string>& command, Group group) : group_(group) {
    // A child that dies must show up as a failed write, not as the end of this process.
    std::signal(SIGPIPE, SIG_IGN);

    Pipe in, out, err;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in.reader.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out.writer.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err.writer.get(), STDERR_FILENO);

    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | (group == Group::Own ? POSIX_SPAWN_SETPGROUP : 0));

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    const int failure = posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (failure != 0) {
        errno = failure;
        throw MachineError("cannot start " + command[0] + ": " + system_reason() + ". Run `hiplab doctor`.");
    }
    input = std::move(in.writer);
    output = std::move(out.reader);
    errors = std::move(err.reader);
}

Process::~Process() {
    kill();
    wait();
}

void Process::kill() const {
    if (!ending_) ::kill(group_ == Group::Own ? -id_ : id_, SIGKILL);
}

Ending Process::wait() {
    if (!ending_) {
        int status = 0;
        TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
        ending_ =
            WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{.status = WEXITSTATUS(status)};
    }
    return *ending_;
}

CommandResult run_command(const std::vector<std::string>& command, std::string_view input) {
    Process child(command);
    child.input.make_non_blocking();
    CommandResult result;
    std::vector<char> chunk(1 << 18);
    const auto collect = [&](Descriptor& from, std::string& into) {
        const std::size_t count = from.read_some(chunk.data(), chunk.size());
        into.append(chunk.data(), count);
        if (count == 0) from.close();
    };
    while (child.output || child.errors) {
        if (input.empty()) child.input.close();
        std::array<pollfd, 3> streams{{{child.input.get(), POLLOUT, 0},
                                       {child.output.get(), POLLIN, 0},
                                       {child.errors.get(), POLLIN, 0}}};
        if (poll(streams.data(), streams.size(), -1) < 0) continue;
        if (streams[0].revents != 0) {
            const ssize_t count = write(child.input.get(), input.data(), input.size());
            if (count >= 0 || errno != EAGAIN)
                input.remove_prefix(count < 0 ? input.size() : std::size_t(count));
        }
        if (streams[1].revents != 0) collect(child.output, result.output);
        if (streams[2].revents != 0) collect(child.errors, result.errors);
    }
    child.input.close();
    result.ending = child.wait();
    return result;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : split(path != nullptr ? path : "/usr/bin:/bin", ':')) {
        std::filesystem::path candidate = std::filesystem::path(folder) / name;
        if (access(candidate.c_str(), X_OK) == 0) return candidate;
    }
    return std::nullopt;
}

}  // namespace hiplab
