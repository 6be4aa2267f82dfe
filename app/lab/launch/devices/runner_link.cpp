#include "lab/launch/devices/runner_link.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cmath>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "lab/remote/remote_host.hpp"

namespace hiplab::lab {
namespace {

constexpr std::size_t kept_error_bytes = 4000;
// A runner never pauses inside a message, and always reads.
constexpr double stall_seconds = 20;
constexpr const char* no_answer = "the runner does not answer";

}  // namespace

RunnerLink::RunnerLink(const std::vector<std::string>& command) { start(command); }

RunnerLink::RunnerLink(Backend backend, const std::shared_ptr<RemoteHost>& remote) {
    if (remote) {
        remote_ = std::make_shared<RemoteRunner>(backend, remote);
    } else {
        start({runner_path(backend)});
    }
}

void RunnerLink::start(const std::vector<std::string>& command) {
    Process& process = process_.emplace(command, Process::Group::Own);
    input_ = std::move(process.input);
    output_ = std::move(process.output);
    error_stream_ = std::move(process.errors);
    input_.make_non_blocking();
    error_stream_.make_non_blocking();
}

std::optional<protocol::Phase> RunnerLink::delay() const { return remote_ ? remote_->delay() : std::nullopt; }

double RunnerLink::silent_seconds() const { return remote_ ? remote_->silent_seconds() : 0; }

void RunnerLink::send(const protocol::Request& request) {
    remote_ ? remote_->send(request) : protocol::send(*this, request);
}

std::optional<protocol::Reply> RunnerLink::await(double seconds) {
    constexpr double poll_seconds = 0.1;
    for (Stopwatch waited; waited.seconds() < seconds;) {
        if (std::optional<protocol::Reply> reply = receive(poll_seconds)) return reply;
        if (delay()) waited.restart();
    }
    return std::nullopt;
}

std::optional<protocol::Reply> RunnerLink::receive(double seconds) {
    if (remote_) return remote_->receive(seconds);
    if (!wait_for(output_, POLLIN, seconds)) return std::nullopt;
    if (!greeted_) {
        protocol::await_greeting(*this);
        greeted_ = true;
        return receive(seconds);
    }
    return protocol::receive_reply(*this);
}

void RunnerLink::refuse(const std::optional<protocol::Reply>& reply) {
    if (!reply) throw MachineError(no_answer);
    if (const auto* failed = std::get_if<protocol::Failed>(&*reply)) throw MachineError(failed->reason);
    throw protocol::ProtocolError("the runner answered out of turn");
}

std::string RunnerLink::Death::describe() const {
    return ending.describe() + (last_words.empty() ? "" : ": " + last_line(last_words));
}

RunnerLink::Death RunnerLink::inquest() {
    if (remote_) {
        const auto [ending, errors] = remote_->end();
        return {ending, std::string(trim(errors))};
    }
    // A process that has begun to end keeps its own status, and any compiler that it left behind goes too.
    process_->kill();
    const Ending ending = process_->wait();
    keep_errors();
    return {ending, std::string(trim(errors_))};
}

void RunnerLink::read(void* data, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        if (!wait_for(output_, POLLIN, stall_seconds)) throw MachineError(no_answer);
        const std::size_t count = output_.read_some(static_cast<char*>(data) + done, size - done);
        if (count == 0) throw protocol::StreamEnded();
        done += count;
    }
}

void RunnerLink::write(const void* data, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        if (!wait_for(input_, POLLOUT, stall_seconds)) throw MachineError(no_answer);
        const ssize_t count = ::write(input_.get(), static_cast<const char*>(data) + done, size - done);
        if (count < 0 && errno != EAGAIN && errno != EINTR) throw protocol::StreamEnded();
        if (count > 0) done += static_cast<std::size_t>(count);
    }
}

// Standard error is drained meanwhile, or a talkative driver would block on it.
bool RunnerLink::wait_for(const Descriptor& stream, short event, double seconds) {
    const Stopwatch waited;
    do {
        std::array<pollfd, 2> streams{{{stream.get(), event, 0}, {error_stream_.get(), POLLIN, 0}}};
        poll(streams.data(), streams.size(),
             static_cast<int>(std::ceil(std::max(0.0, seconds - waited.seconds()) * 1000)));
        if (streams[1].revents != 0) keep_errors();
        if ((streams[1].revents & POLLHUP) != 0) error_stream_.close();
        if (streams[0].revents != 0) return true;
    } while (waited.seconds() < seconds);
    return false;
}

void RunnerLink::keep_errors() {
    std::array<char, 4096> chunk;
    while (const std::size_t count = error_stream_.read_some(chunk.data(), chunk.size())) {
        errors_.append(chunk.data(), count);
        if (errors_.size() > kept_error_bytes) errors_.erase(0, errors_.size() - kept_error_bytes);
    }
}

}  // namespace hiplab::lab
