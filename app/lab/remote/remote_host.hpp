// Another machine's runners. A remote host connects when one is wanted, and lets go when none has been used for
// a while.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "base/stopwatch.hpp"
#include "lab/remote/tunnel.hpp"
#include "protocol/messages.hpp"

namespace hiplab::lab {

class RemoteHost {
public:
    enum class State : std::uint8_t { Resting, Connecting, Queued, Up, Lost };

    struct Status {
        State state = State::Resting;
        std::string reason = {};  // Why it is Lost.
        bool may_pass = false;
        std::string said = {};  // By ssh and the prefix, once they have taken a while to connect.
        std::optional<SshPrompt> question = {};

        bool operator==(const Status&) const = default;
    };

    struct Options {
        std::optional<double> idle_seconds = {};
        bool has_window = false;  // ssh's questions then come in the status.
        // Called on the remote host's own thread. It must not call the remote host.
        std::function<void(const Status&)> on_change = [](const Status&) {};
    };

    RemoteHost(Route route, Options options);
    ~RemoteHost();

    const Route& route() const { return route_; }
    Status status() const;
    void answer(std::string text);
    // Hangs up for good. Whoever waits for one of its runners gets a LinkError.
    void close();

private:
    friend class RemoteRunner;

    struct Channel {
        std::string backend;
        bool is_open = false, has_greeted = false, is_absent = false;
        protocol::Backlog unsent, unread;
        std::string errors;
        std::optional<Ending> ending;
        std::optional<LinkError> failure;

        bool is_live() const { return !ending && !failure; }
    };

    void serve(const std::stop_token& stop);
    // Returns when there is no more need of it.
    void visit(const std::stop_token& stop);
    void hand_over(Tunnel& tunnel);
    void deliver(const protocol::Packet& packet);
    bool is_wanted() const;
    bool is_needed(const Tunnel& tunnel);
    void fail(const LinkError& error);
    void set_status(Status status);
    void nudge();

    const Route route_;
    const Options options_;
    const Wakeup wake_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Status status_;
    std::map<std::uint32_t, Channel> channels_;
    std::vector<std::uint32_t> closed_;
    std::uint32_t last_number_ = 0;
    std::optional<std::string> answer_;
    Stopwatch unused_, since_beat_;
    std::jthread thread_;
};

struct NoRunner : MachineError {
    using MachineError::MachineError;
};

// One runner at a remote host, for one thread to use. Sending never waits, and nor does reading a message that
// has come.
class RemoteRunner {
public:
    // `backend` is "hip", "cuda" or "cpu".
    RemoteRunner(std::string backend, std::shared_ptr<RemoteHost> remote);
    RemoteRunner(const RemoteRunner&) = delete;
    RemoteRunner& operator=(const RemoteRunner&) = delete;
    ~RemoteRunner();

    void send(const protocol::Request& request);
    // Gives nothing if no whole message comes within the time. Throws protocol::StreamEnded, LinkError or
    // NoRunner.
    std::optional<protocol::Reply> receive(double seconds);

    std::optional<protocol::Phase> delay() const;
    double silent_seconds() const;
    // For after StreamEnded: how, and the end of its standard error.
    std::pair<Ending, std::string> end() const;

private:
    std::shared_ptr<RemoteHost> remote_;
    std::uint32_t number_ = 0;
    RemoteHost::Channel* channel_ = nullptr;
};

}  // namespace hiplab::lab
