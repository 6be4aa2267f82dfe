#include "protocol/streams/channel.hpp"

#include "base/text.hpp"
#include "protocol/codec.hpp"

namespace hiplab::protocol {
namespace {

constexpr std::string_view greeting = "hiplab-runner protocol ";
constexpr std::size_t chatter_limit = std::size_t{1} << 18;

void require_within_limit(std::size_t size) {
    if (size > frame_limit) throw ProtocolError("a message between hiplab and its runner is too large");
}

template <class Message>
void send_frame(Stream& stream, const Message& message) {
    Encoder frame;
    const auto& blocks = frame.left_out.emplace();
    std::uint32_t size = 0;
    frame.put(size);
    frame.put(message);
    std::size_t length = frame.bytes.size() - sizeof size, sent = 0;
    for (const auto& [place, block] : blocks) length += block.size();
    require_within_limit(length);
    size = static_cast<std::uint32_t>(length);
    std::memcpy(frame.bytes.data(), &size, sizeof size);
    frame.bytes += '\n';
    for (const auto& [place, block] : blocks) {
        stream.write(frame.bytes.data() + sent, place - sent);
        stream.write(block.data(), block.size());
        sent = place;
    }
    stream.write(frame.bytes.data() + sent, frame.bytes.size() - sent);
}

template <class Message>
Message receive_frame(Stream& stream) {
    std::uint32_t size = 0;
    stream.read(&size, sizeof size);
    require_within_limit(size);
    Decoder decoder(stream, std::size_t{size} + 1);
    auto message = decoder.next<Message>();
    if (decoder.next<char>() != '\n')
        throw ProtocolError("a message between hiplab and its runner does not end properly");
    decoder.finish();
    return message;
}

std::string describe_difference(const std::string& theirs) {
    return "speaks protocol " + theirs + " and this hiplab speaks " + std::to_string(version);
}

}  // namespace

OtherVersion::OtherVersion(const std::string& theirs)
    : ProtocolError("the runner " + describe_difference(theirs) + ". Run ./start to rebuild both."),
      difference(describe_difference(theirs)) {}

void send_greeting(Stream& stream) {
    const std::string line = std::string(greeting) + std::to_string(version) + "\n";
    stream.write(line.data(), line.size());
}

void await_greeting(Stream& stream) {
    std::string line;
    for (std::size_t count = 0; count < chatter_limit; ++count) {
        char letter = 0;
        stream.read(&letter, 1);
        if (letter != '\n') {
            line += letter;
        } else if (const std::size_t start = line.find(greeting); start == std::string::npos) {
            line.clear();
        } else {
            const std::string theirs(trim(std::string_view(line).substr(start + greeting.size())));
            if (theirs == std::to_string(version)) return;
            throw OtherVersion(theirs);
        }
    }
    throw ProtocolError("the program that was started as a runner is not one");
}

void send(Stream& stream, const Request& request) { send_frame(stream, request); }
void send(Stream& stream, const Reply& reply) { send_frame(stream, reply); }
Request receive_request(Stream& stream) { return receive_frame<Request>(stream); }
Reply receive_reply(Stream& stream) { return receive_frame<Reply>(stream); }

}  // namespace hiplab::protocol
