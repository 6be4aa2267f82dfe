#include "lab/remote/askpass.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/os/files.hpp"
#include "base/text.hpp"
#include "protocol/streams/wire.hpp"

namespace hiplab::lab {
namespace {

// ssh closes the descriptors that it inherits, so they go by their names in /proc, which only this user can
// open.
constexpr const char *asked_variable = "HIPLAB_SSH_QUESTIONS", *answered_variable = "HIPLAB_SSH_ANSWERS";

std::string setting(const char* variable, const Descriptor& stream) {
    return fmt::format("{}={}", variable, stream.path_for_others());
}

// Only its words tell the question about a host's key from one for a password.
SshPrompt::Kind kind_of(std::string_view text) {
    const char* hint = std::getenv("SSH_ASKPASS_PROMPT");
    const std::string_view kind = hint != nullptr ? hint : "";
    if (kind == "none") return SshPrompt::Kind::Note;
    return kind == "confirm" || text.find("(yes/no") != text.npos ? SshPrompt::Kind::YesOrNo
                                                                  : SshPrompt::Kind::Secret;
}

}  // namespace

std::vector<std::string> Askpass::prefix() const {
    return {"env", "SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=" + (program_folder() / "hiplab").string(),
            setting(asked_variable, asked_.writer), setting(answered_variable, answered_.reader)};
}

SshPrompt Askpass::take() const {
    const std::string bytes = protocol::read_ready(asked_.reader);
    return {static_cast<SshPrompt::Kind>(bytes.at(0)), std::string(trim(std::string_view(bytes).substr(1)))};
}

void Askpass::answer(const std::string& text) const {
    const std::string line = text + "\n";
    answered_.writer.write_all(line.data(), line.size());
}

std::optional<int> ask_for_ssh(int count, const char* const* words) {
    const char *asked = std::getenv(asked_variable), *answered = std::getenv(answered_variable);
    if (asked == nullptr || answered == nullptr || count != 2) return std::nullopt;
    const Descriptor questions = Descriptor::open(asked, Descriptor::Mode::Write),
                     answers = Descriptor::open(answered, Descriptor::Mode::Read);
    const SshPrompt::Kind kind = kind_of(words[1]);
    const std::string question = static_cast<char>(kind) + std::string(words[1]);
    if (!questions.write_all(question.data(), question.size())) return 1;
    if (kind == SshPrompt::Kind::Note) return 0;
    const std::string answer = protocol::read_ready(answers);
    fmt::print("{}", answer);
    return answer.empty() ? 1 : 0;
}

}  // namespace hiplab::lab
