// What ssh asks when there is no terminal to ask on. ssh starts hiplab as its SSH_ASKPASS, and that second
// hiplab passes the question to the first, and the answer back, through pipes. So no password is in a file, an
// argument or the environment.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/os/descriptor.hpp"

namespace hiplab::lab {

struct SshPrompt {
    enum class Kind : std::uint8_t {
        Secret,   // A password, a passphrase or a code.
        YesOrNo,  // Whether to trust a host's key, or to use one's own.
        Note,     // Takes no answer: "Confirm user presence for key…"
    };

    Kind kind = Kind::Secret;
    std::string text;

    bool operator==(const SshPrompt&) const = default;
};

// The first hiplab's end.
class Askpass {
public:
    // To go in front of an ssh command.
    std::vector<std::string> prefix() const;
    // Readable when there is one to take.
    const Descriptor& stream() const { return asked_.reader; }
    SshPrompt take() const;
    void answer(const std::string& text) const;

private:
    Pipe asked_, answered_;
};

// If this process is the second hiplab, does its job and gives its exit status.
std::optional<int> ask_for_ssh(int count, const char* const* words);

}  // namespace hiplab::lab
