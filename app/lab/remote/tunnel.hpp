// One connection along a route to hiplab-relay, from the login to its end.
#pragma once

#include "base/os/process.hpp"
#include "base/stopwatch.hpp"
#include "lab/remote/askpass.hpp"
#include "lab/remote/route.hpp"
#include "protocol/streams/wire.hpp"

namespace hiplab::lab {

// A host cannot be reached, or the link to it has dropped.
struct LinkError : MachineError {
    enum class Outlook : std::uint8_t {
        Busy,     // sshd is turning logins away, as it does when many come at once.
        MayPass,  // As trouble with a network does.
        Lasting,  // The user must mend something.
    };

    explicit LinkError(const std::string& reason, Outlook expected = Outlook::MayPass)
        : MachineError(reason), outlook(expected) {}

    Outlook outlook;
};

// Under a home folder. It has the protocol's version in it, so that two releases can share an account.
std::string runner_folder();

// Whether ssh's errors are those of a host that has too many logins at once. sshd lets in about ten at a time,
// and one that waits for a password counts.
bool is_turned_away(std::string_view said);
constexpr double busy_patience_seconds = 45;

// Used from one thread. Destroying it gives back any allocation, or leaves the queue.
class Tunnel {
public:
    // Without `has_window`, ssh asks its questions on the terminal.
    Tunnel(const Route& route, bool has_window);
    ~Tunnel();

    // Sends what has been posted, and waits a moment for packets, or until `wake` is readable. Throws
    // LinkError.
    std::vector<protocol::Packet> exchange(const Descriptor& wake);

    bool is_up() const { return is_up_; }
    bool is_queued() const;
    // What ssh and the prefix have printed as errors since the last answer, or its end.
    const std::string& said() const { return said_; }
    protocol::Wire& wire() { return wire_; }

    const std::optional<SshPrompt>& question() const { return question_; }
    void answer(const std::string& text);

private:
    void keep_errors();
    void take_packets(std::vector<protocol::Packet>& packets);
    bool await_end(double seconds);
    bool has_said(std::string_view words) const { return said_.find(words) != std::string::npos; }
    LinkError explain_end();
    LinkError explain_ssh() const;

    Route route_;
    std::optional<Askpass> askpass_;
    std::optional<SshPrompt> question_;
    Process process_;
    protocol::Wire wire_;
    std::string said_;
    bool is_up_ = false, is_sound_ = true;
    Stopwatch clock_, silence_;
};

}  // namespace hiplab::lab
