#include "protocol/streams/wire.hpp"

#include "protocol/codec.hpp"

namespace hiplab::protocol {
namespace {

constexpr std::size_t packet_limit = std::size_t{1} << 16;
constexpr std::size_t heading_size = sizeof(Packet::Kind) + 2 * sizeof(std::uint32_t);

}  // namespace

void Backlog::drop(std::size_t count) {
    start_ += count;
    if (start_ >= bytes_.size() / 2) bytes_.erase(0, std::exchange(start_, 0));
}

void Backlog::read(void* data, std::size_t size) {
    if (size > view().size()) throw StreamEnded();
    drop(view().copy(static_cast<char*>(data), size));
}

void Backlog::feed(const Descriptor& stream) {
    const std::string_view rest = view();
    if (rest.empty()) return;
    drop(stream.write_some(rest.data(), rest.size()).value_or(rest.size()));
}

bool Backlog::take_greeting() {
    Backlog rest = *this;
    try {
        await_greeting(rest);
    } catch (const StreamEnded&) {
        return false;
    }
    *this = rest;
    return true;
}

bool Backlog::holds_message() const {
    std::uint32_t size = 0;
    if (view().copy(reinterpret_cast<char*>(&size), sizeof size) < sizeof size) return false;
    // One that is too large is refused by its length alone.
    return size > frame_limit || view().size() > sizeof size + size;
}

std::string read_ready(const Descriptor& stream) {
    std::array<char, packet_limit> chunk;
    return {chunk.data(), stream.read_some(chunk.data(), chunk.size())};
}

Wire::Wire(Descriptor from, Descriptor to) : from_(std::move(from)), to_(std::move(to)) {
    to_.make_non_blocking();
}

void Wire::post(Packet::Kind kind, std::uint32_t runner, std::string_view bytes) {
    do {
        posted_.push_back({kind, runner, std::string(bytes.substr(0, packet_limit))});
        bytes.remove_prefix(posted_.back().bytes.size());
    } while (!bytes.empty());
}

void Wire::forget(std::uint32_t runner) {
    std::erase_if(posted_, [&](const Packet& packet) {
        return packet.runner == runner && packet.kind == Packet::Kind::Data;
    });
}

void Wire::beat() {
    if (since_beat_.seconds() < beat_seconds || !is_drained()) return;
    post(Packet::Kind::Beat);
    since_beat_.restart();
}

std::optional<Packet> Wire::take() {
    const std::string_view bytes = received_.view();
    if (bytes.size() < heading_size) return std::nullopt;
    Decoder heading(bytes);
    Packet packet{heading.next<Packet::Kind>(), heading.next<std::uint32_t>()};
    const auto size = heading.next<std::uint32_t>();
    if (size <= packet_limit && bytes.size() <= heading_size + size) return std::nullopt;
    if (size > packet_limit || bytes[heading_size + size] != '\n')
        throw ProtocolError("a message between hiplab and its runner is damaged");
    packet.bytes = bytes.substr(heading_size, size);
    received_.drop(heading_size + size + 1);
    return packet;
}

std::array<Watch, 2> Wire::watches() const { return {{{&from_}, {is_drained() ? nullptr : &to_, true}}}; }

void Wire::write_some() {
    do {
        for (; !posted_.empty() && sending_.view().size() < packet_limit; posted_.pop_front()) {
            const Packet& packet = posted_.front();
            const auto size = static_cast<std::uint32_t>(packet.bytes.size());
            sending_.append(to_bytes(packet.kind) + to_bytes(packet.runner) + to_bytes(size) + packet.bytes +
                            '\n');
        }
        sending_.feed(to_);
    } while (sending_.empty() && !posted_.empty());
}

bool Wire::read_some() {
    const std::string bytes = read_ready(from_);
    received_.append(bytes);
    return !bytes.empty();
}

}  // namespace hiplab::protocol
