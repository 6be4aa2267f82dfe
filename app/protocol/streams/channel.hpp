// Messages as frames on a byte stream.
//
// The stream from a runner opens with the line "hiplab-runner protocol VERSION". A frame is a 32-bit length,
// that many bytes, and a newline, for the sake of relays that hold back unfinished lines.
#pragma once

#include <cstddef>
#include <string>

#include "base/errors.hpp"
#include "protocol/messages.hpp"

namespace hiplab::protocol {

// Room for the largest picture twice over: its values and its marks.
constexpr std::size_t frame_limit = std::size_t{640} << 20;

// The other side sent something that is not this protocol.
struct ProtocolError : MachineError {
    using MachineError::MachineError;
};

struct OtherVersion : ProtocolError {
    explicit OtherVersion(const std::string& theirs);
    std::string difference;  // The message without its advice, which is for a runner on this machine.
};

struct StreamEnded : MachineError {
    StreamEnded() : MachineError("the connection ended") {}
};

class Stream {
public:
    virtual ~Stream() = default;
    // Each moves exactly `size` bytes or throws, StreamEnded for one.
    virtual void read(void* data, std::size_t size) = 0;
    virtual void write(const void* data, std::size_t size) = 0;
};

void send_greeting(Stream& stream);
// Skips whatever a login shell printed first. Throws OtherVersion if the versions differ.
void await_greeting(Stream& stream);

void send(Stream& stream, const Request& request);
void send(Stream& stream, const Reply& reply);
Request receive_request(Stream& stream);
Reply receive_reply(Stream& stream);

}  // namespace hiplab::protocol
