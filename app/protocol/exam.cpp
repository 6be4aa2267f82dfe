#include "protocol/exam.hpp"

#include "protocol/codec.hpp"

namespace hiplab::protocol {
namespace {

// Raise the second number with any change to exam.hpp.
std::string heading() { return "hiplab-sandbox protocol " + std::to_string(version) + ".1\n"; }

}  // namespace

template <class Message>
std::string seal(const Message& message) {
    Encoder encoder{heading()};
    encoder.put(message);
    return encoder.bytes + "\n";
}

template <class Message>
Message unseal(std::string_view bytes) {
    const std::size_t start = bytes.find(heading());
    if (start == std::string_view::npos)
        throw ProtocolError("hiplab-sandbox did not answer, or is of another version than hiplab");
    Message message;
    Decoder(bytes.substr(start + heading().size())).get(message);
    return message;
}

template std::string seal(const Exam&);
template std::string seal(const Order&);
template std::string seal(const Sitting&);
template std::string seal(const std::vector<Problem>&);
template std::string seal(const std::vector<Answer>&);
template Exam unseal(std::string_view);
template Order unseal(std::string_view);
template Sitting unseal(std::string_view);
template std::vector<Problem> unseal(std::string_view);
template std::vector<Answer> unseal(std::string_view);

std::string encode(const Attempt& attempt) {
    Encoder encoder;
    encoder.put(attempt);
    return encoder.bytes;
}

std::vector<Attempt> decode_attempts(std::string_view transcript, std::size_t most) {
    std::vector<Attempt> attempts;
    try {
        for (Decoder decoder(transcript); attempts.size() < most;) {
            Attempt attempt;
            decoder.get(attempt);
            attempts.push_back(std::move(attempt));
        }
    } catch (const ProtocolError&) {  // NOLINT(bugprone-empty-catch): what came before the damage still counts.
    }
    return attempts;
}

}  // namespace hiplab::protocol
