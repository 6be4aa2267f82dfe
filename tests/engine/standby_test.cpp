// A clang that was started early must answer as a fresh one does.
#include "engine/standby.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "engine/clang.hpp"
#include "support/fixtures.hpp"
#include "support/product.hpp"

namespace hiplab::test {
namespace {

using testing::HasSubstr;

class StandingBy : public testing::Test {
protected:
    StandingBy() { setenv("HIPLAB_TEST_OWNER", folder.path.c_str(), 1); }

    std::vector<pid_t> clangs() const {
        return find_processes("clang", "HIPLAB_TEST_OWNER=" + folder.path.string());
    }
    // Returns once the next is waiting. The depth of inclusion tells which kind answered.
    CommandResult compile(const std::string& source, const std::string& option = "-DA=1") {
        const CommandResult result =
            standby->compile({engine::clang_path(), "-x", "c++", "-E", "-P", option}, source);
        EXPECT_TRUE(eventually([&] { return clangs().size() == 1; }));
        return result;
    }

    const TempFolder folder;
    std::optional<engine::Standby> standby{0};
};

TEST_F(StandingBy, ItAnswersTheSameCommandWithTheSameLines) {
    const std::string source = "\n__FILE__ __LINE__ A __INCLUDE_LEVEL__";
    EXPECT_THAT(compile(source).output, HasSubstr("\"<stdin>\" 2 1 0"));
    EXPECT_THAT(compile(source).output, HasSubstr("\"<stdin>\" 2 1 1"));
    EXPECT_THAT(compile(source, "-DA=5").output, HasSubstr("\"<stdin>\" 2 5 0"));
    standby.reset();
    EXPECT_THAT(clangs(), testing::IsEmpty());
}

TEST_F(StandingBy, AnErrorReadsTheSameAndAKilledOneCostsNothing) {
    const CommandResult fresh = compile("#error oops\n");
    EXPECT_THAT(fresh.errors, HasSubstr("<stdin>:1:2: error: oops"));
    EXPECT_EQ(compile("#error oops\n").errors, fresh.errors);
    kill(clangs().at(0), SIGKILL);
    EXPECT_THAT(compile("A + 2").output, HasSubstr("1 + 2"));
}

}  // namespace
}  // namespace hiplab::test
