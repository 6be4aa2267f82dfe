// Several runners' streams on one connection.
#include "protocol/streams/wire.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>

namespace hiplab::test {
namespace {

using Kind = protocol::Packet::Kind;

struct Ends {
    Ends() : near({}, std::move(first.writer)), far(std::move(second.reader), {}) {
        first.reader.make_non_blocking();
    }

    // Passes on all that has been posted, in pieces of this size, and gives each runner's bytes.
    std::map<std::uint32_t, std::string> carry(std::size_t piece) {
        std::map<std::uint32_t, std::string> streams;
        std::string bytes(piece, '\0');
        while (const std::size_t count = (near.write_some(), first.reader.read_some(bytes.data(), piece))) {
            second.writer.write_all(bytes.data(), count);
            far.read_some();
            while (const std::optional<protocol::Packet> packet = far.take())
                streams[packet->runner] += packet->bytes;
        }
        return streams;
    }

    Pipe first, second;
    protocol::Wire near, far;
};

RC_GTEST_PROP(Wire, EachRunnerGetsItsOwnBytesHoweverTheyAreCut, ()) {
    Ends ends;
    std::map<std::uint32_t, std::string> sent;
    for (const std::string& bytes : *rc::gen::arbitrary<std::vector<std::string>>()) {
        const auto runner = *rc::gen::inRange<std::uint32_t>(1, 4);
        ends.near.post(Kind::Data, runner, bytes);
        sent[runner] += bytes;
    }
    RC_ASSERT(ends.carry(*rc::gen::inRange<std::size_t>(1, 50)) == sent);
}

TEST(Wire, MostOfALongMessageCanBeTakenBackWithoutHarmToOthers) {
    Ends ends;
    const std::string picture(8 << 20, 'x');
    ends.near.post(Kind::Data, 1, picture);
    ends.near.post(Kind::Data, 2, picture);
    ends.near.write_some();
    ends.near.forget(1);
    auto streams = ends.carry(4096);
    EXPECT_LT(streams[1].size(), picture.size() / 4);
    EXPECT_TRUE(streams[2] == picture);
}

}  // namespace
}  // namespace hiplab::test
