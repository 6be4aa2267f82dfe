// Several runners' streams on one connection, between hiplab and hiplab-relay on another machine.
//
// The relay opens with a runner's greeting. A packet is its kind, a runner's 32-bit number, a 32-bit length,
// that many bytes, and a newline. Nothing here ever waits.
#pragma once

#include <array>
#include <deque>

#include "base/os/descriptor.hpp"
#include "base/stopwatch.hpp"
#include "protocol/streams/channel.hpp"

namespace hiplab::protocol {

// Each side sends a Beat this often, and gives the other up after this much silence.
constexpr double beat_seconds = 0.5, silence_seconds = 15;

// How a runner that shares its device ends when a kernel has had its time, or has kept others waiting for
// `longest_turn_seconds`.
constexpr int overran_status = 124, crowded_status = 125;
constexpr double longest_turn_seconds = 30;

// Bytes that have come and are not yet used. Reading past their end throws StreamEnded.
class Backlog : public Stream {
public:
    std::string_view view() const { return std::string_view(bytes_).substr(start_); }
    bool empty() const { return view().empty(); }
    void append(std::string_view bytes) { bytes_ += bytes; }
    void drop(std::size_t count);
    void read(void* data, std::size_t size) override;
    void write(const void* data, std::size_t size) override { append({static_cast<const char*>(data), size}); }

    // Writes what a non-blocking stream will take. If that has been closed, everything is dropped.
    void feed(const Descriptor& stream);
    // Drops the greeting and all before it, and returns true, if it has come. Throws as await_greeting does.
    bool take_greeting();
    // Whether the whole of a message is here.
    bool holds_message() const;

private:
    std::string bytes_;
    std::size_t start_ = 0;
};

// For a stream that wait_for_any has found ready. Empty at its end.
std::string read_ready(const Descriptor& stream);

struct Packet {
    enum class Kind : std::uint8_t {
        Beat,
        Open,    // Starts a runner. The bytes name its backend.
        Data,    // For its standard input, or from its standard output.
        Errors,  // From its standard error.
        Close,   // Kills it.
        Ended,   // Two bytes: its status and its signal.
        Absent,  // There is no such runner.
        Bye,
        Last = Bye,
    };

    Kind kind = Kind::Beat;
    std::uint32_t runner = 0;
    std::string bytes = {};
};

class Wire {
public:
    Wire(Descriptor from, Descriptor to);

    void greet() { send_greeting(sending_); }
    bool take_greeting() { return received_.take_greeting(); }

    // Long contents go as several packets, so that most of them can still be taken back.
    void post(Packet::Kind kind, std::uint32_t runner = 0, std::string_view bytes = {});
    // Takes back the Data that has not yet gone.
    void forget(std::uint32_t runner);
    // Posts a Beat if one is due and all else has gone, so that a Beat also says that nothing is held up.
    void beat();
    // Throws ProtocolError.
    std::optional<Packet> take();

    // For wait_for_any. The first is the stream that comes in.
    std::array<Watch, 2> watches() const;
    void write_some();
    // Once the first watch is ready. Returns false at the end of the stream.
    bool read_some();
    void hang_up() { to_.close(); }

private:
    bool is_drained() const { return posted_.empty() && sending_.empty(); }

    Descriptor from_, to_;
    std::deque<Packet> posted_;
    Backlog sending_, received_;
    Stopwatch since_beat_;
};

}  // namespace hiplab::protocol
