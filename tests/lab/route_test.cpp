// Hosts and prefixes stay text on their way to another machine.
#include "lab/remote/route.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/errors.hpp"
#include "base/os/process.hpp"
#include "support/product.hpp"

namespace hiplab::test {
namespace {

using testing::ElementsAre;

TEST(Route, AHostIsWhatSshTakesAndNeverAnOption) {
    for (const char* host :
         {"gpu", "ada@gpu.example.edu", "ada@uni.edu@login", "fe80::1%eth0", "ssh://ada@gpu:2222", "zoë@gpu-1"})
        EXPECT_EQ(lab::parse_host(std::string(" ") + host + "\r\n"), host);
    for (const char* host :
         {"", "-v", "ada@-v", "ssh://-v", "@gpu", "ada@", "a b", "a;b", "$(a)", "`a`", "a\nb", "a'b"})
        EXPECT_THROW(lab::parse_host(host), InputError) << host;
}

TEST(Route, APrefixIsSplitAsAShellWouldButNotExpanded) {
    EXPECT_THAT(lab::parse_prefix(R"( srun  -J "a \"b\"" 'c d'e f\ g '' $HOME * ; )"),
                ElementsAre("srun", "-J", "a \"b\"", "c de", "f g", "", "$HOME", "*", ";"));
    for (const char* prefix : {"", " ", "''", "--gpus=1", "srun 'a"})
        EXPECT_THROW(lab::parse_prefix(prefix), InputError) << prefix;
}

RC_GTEST_PROP(Route, AShellAndThePrefixReaderBothGetTheWordsBack, ()) {
    const auto letter = rc::gen::elementOf(std::string("a=-'\"\\!$`*~#;{,} \t\n\xC3\xA9"));
    const Words words = *rc::gen::nonEmpty(rc::gen::container<Words>(rc::gen::container<std::string>(letter)));
    Words command{"printf", "%s|"};
    command.insert(command.end(), words.begin(), words.end());
    std::string expected;
    for (const std::string& word : words) expected += word + "|";
    RC_ASSERT(lab::parse_prefix(lab::to_shell_line(command)) == command);
    RC_ASSERT(run_command({"sh", "-c", lab::to_shell_line(command)}).output == expected);
}

TEST(Route, SshGetsTheHostAfterItsOptionsAndKeepsItsHostChecks) {
    const Words command = lab::command_through({"gpu", {"srun", "-n2"}}, {"a b"});
    EXPECT_THAT(Words(command.end() - 3, command.end()),
                ElementsAre("--", "gpu", "exec srun --ntasks=1 --job-name=hiplab -n2 'a b'"));
    EXPECT_THAT(command, testing::Each(testing::Not(testing::ContainsRegex("HostKey|KnownHosts"))));
}

}  // namespace
}  // namespace hiplab::test
