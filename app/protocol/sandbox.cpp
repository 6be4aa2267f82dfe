#include "protocol/sandbox.hpp"

#include "protocol/codec.hpp"

namespace hiplab::protocol {
namespace {

// Raise the second number with any change to sandbox.hpp.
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

template std::string seal(const SandboxJob&);
template std::string seal(const SupervisedJob&);
template std::string seal(const SandboxRun&);
template std::string seal(const std::vector<Problem>&);
template std::string seal(const std::vector<Answer>&);
template SandboxJob unseal(std::string_view);
template SupervisedJob unseal(std::string_view);
template SandboxRun unseal(std::string_view);
template std::vector<Problem> unseal(std::string_view);
template std::vector<Answer> unseal(std::string_view);

std::string encode(const TestOutcome& attempt) {
    Encoder encoder;
    encoder.put(attempt);
    return encoder.bytes;
}

std::vector<TestOutcome> decode_outcomes(std::string_view transcript, std::size_t most) {
    std::vector<TestOutcome> attempts;
    try {
        for (Decoder decoder(transcript); attempts.size() < most;) {
            TestOutcome attempt;
            decoder.get(attempt);
            attempts.push_back(std::move(attempt));
        }
    } catch (const ProtocolError&) {  // NOLINT(bugprone-empty-catch): what came before the damage still counts.
    }
    return attempts;
}

}  // namespace hiplab::protocol
