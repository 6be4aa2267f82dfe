// hiplab's end of the conversation with one runner process.
#pragma once

#include <optional>

#include "base/os/process.hpp"
#include "lab/launch/devices/device.hpp"
#include "protocol/streams/channel.hpp"

namespace hiplab::lab {

class RemoteRunner;

// Destroying it kills the runner. Sending and receiving throw protocol::StreamEnded if the runner is gone, and
// LinkError if the way to it is.
class RunnerLink : protocol::Stream {
public:
    // Does not wait for the runner, so that several can start side by side.
    // On this machine if the remote host is null.
    RunnerLink(Backend backend, const std::shared_ptr<RemoteHost>& remote);

    // What holds up the start of a runner elsewhere, if anything does.
    std::optional<protocol::Phase> delay() const;
    // For this long nothing has come from its remote host, so what the runner has done meanwhile is not known.
    double silent_seconds() const;

    void send(const protocol::Request& request);
    // Gives nothing if no message begins within the time. The first is Hello.
    std::optional<protocol::Reply> receive(double seconds);
    // Waits for the next message, which must be of this kind. Any delay on the way to the runner does not
    // count.
    template <class Message>
    Message expect(double seconds) {
        std::optional<protocol::Reply> reply = await(seconds);
        if (!reply || !std::holds_alternative<Message>(*reply)) refuse(reply);
        return std::get<Message>(std::move(*reply));
    }

    struct Death {
        Ending ending;
        std::string last_words;  // The end of its standard error.

        std::string describe() const;
    };
    // For after StreamEnded.
    Death await_death();

private:
    void read(void* data, std::size_t size) override;
    void write(const void* data, std::size_t size) override;
    bool wait_for(const Descriptor& stream, bool is_for_writing, double seconds);
    std::optional<protocol::Reply> await(double seconds);
    void keep_errors();
    [[noreturn]] static void refuse(const std::optional<protocol::Reply>& reply);

    // One or the other.
    std::optional<Process> process_;
    std::shared_ptr<RemoteRunner> remote_;
    Descriptor input_, output_, error_stream_;
    bool greeted_ = false;
    std::string errors_;
};

}  // namespace hiplab::lab
