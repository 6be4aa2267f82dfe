#include "protocol/streams/channel.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <random>

#include "protocol/codec.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using namespace protocol;

struct MemoryStream : Stream {
    void read(void* data, std::size_t size) override {
        if (size > bytes.size()) throw StreamEnded();
        bytes.copy(static_cast<char*>(data), size);
        bytes.erase(0, size);
    }
    void write(const void* data, std::size_t size) override {
        bytes.append(static_cast<const char*>(data), size);
    }

    std::string bytes;
};

// Makes a random value of any type that the codec takes.
class Inventor {
public:
    explicit Inventor(std::uint64_t seed) : random_(seed) {}

    template <class T>
    T make() {
        T value{};
        fill(value);
        return value;
    }

private:
    template <class T>
        requires std::is_arithmetic_v<T>
    void fill(T& value) {
        value = static_cast<T>(random_() % 2 == 0 ? 0 : random_());
    }
    template <class T>
        requires std::is_enum_v<T>
    void fill(T& value) {
        value = static_cast<T>(random_() % (static_cast<unsigned>(T::Last) + 1));
    }
    void fill(std::string& text) {
        text.resize(random_() % 20);
        for (char& letter : text) letter = static_cast<char>(random_());
    }
    // Some are large enough to go past the codec's buffers, and some to end on either side of one's edge.
    void fill(Bytes& bytes) {
        const std::size_t near = random_() % 8 == 0 ? large_block * (1 + random_() % 2) - 150 : 0;
        bytes = Bytes(near + random_() % 300);
        std::iota(bytes.data(), bytes.data() + bytes.size(), make<std::uint8_t>());
    }
    template <class T>
    void fill(std::vector<T>& list) {
        list.resize(random_() % 4);
        for (T& item : list) fill(item);
    }
    template <class T>
    void fill(std::optional<T>& value) {
        if (random_() % 3 != 0) value = make<T>();
    }
    template <class... T>
    void fill(std::variant<T...>& choice) {
        std::size_t index = random_() % sizeof...(T);
        ((index-- == 0 ? void(choice = make<T>()) : void()), ...);
    }
    template <Record T>
    void fill(T& record) {
        std::apply([&](auto&... field) { (fill(field), ...); }, protocol::fields_of(record));
    }

    std::mt19937_64 random_;
};

RC_GTEST_PROP(Channel, MessagesArriveWholeAndInOrder, (std::uint64_t seed)) {
    Inventor inventor(seed);
    const auto request = inventor.make<Request>();
    const auto first = inventor.make<Reply>(), second = inventor.make<Reply>();
    MemoryStream stream;
    send(stream, request);
    send(stream, first);
    send(stream, second);
    RC_ASSERT(stream.bytes.back() == '\n');
    RC_ASSERT(bool{receive_request(stream) == request});
    RC_ASSERT(bool{receive_reply(stream) == first});
    RC_ASSERT(bool{receive_reply(stream) == second});
    RC_ASSERT(stream.bytes.empty());
}

RC_GTEST_PROP(Channel, AFrameCutShortIsNeverAMessage, (std::uint64_t seed)) {
    MemoryStream stream;
    send(stream, Inventor(seed).make<Reply>());
    stream.bytes.resize(*rc::gen::inRange<std::size_t>(0, stream.bytes.size()));
    RC_ASSERT_THROWS_AS(receive_reply(stream), StreamEnded);
}

RC_GTEST_PROP(Channel, ADamagedFrameIsRefusedOrIsAMessageOfTheSameLength, (std::uint64_t seed, char noise)) {
    MemoryStream stream, again;
    send(stream, Inventor(seed).make<Reply>());
    const std::size_t length = stream.bytes.size();
    stream.bytes[*rc::gen::inRange<std::size_t>(4, length)] = noise;
    const std::string complaint = message_of<ProtocolError>([&] { send(again, receive_reply(stream)); });
    RC_ASSERT(complaint != "no error" || again.bytes.size() == length);
}

TEST(Channel, AFrameOverTheLimitIsRefusedBeforeItIsRead) {
    MemoryStream stream;
    stream.bytes = "\xff\xff\xff\xff";
    EXPECT_THAT(message_of<ProtocolError>([&] { receive_reply(stream); }), testing::HasSubstr("too large"));
}

TEST(Channel, TheGreetingSkipsALoginBanner) {
    MemoryStream stream;
    stream.bytes = "Welcome!\r\nLast login: never\nno newline here";
    send_greeting(stream);
    send(stream, Reply{Hello{.sdk = "HIP 7.0"}});
    await_greeting(stream);
    EXPECT_EQ(std::get<Hello>(receive_reply(stream)).sdk, "HIP 7.0");
}

TEST(Channel, ARunnerOfAnotherVersionIsNamedAsSuch) {
    MemoryStream stream;
    stream.bytes = "hiplab-runner protocol 999\n";
    EXPECT_THAT(message_of<ProtocolError>([&] { await_greeting(stream); }), testing::HasSubstr("protocol 999"));
}

TEST(ElementTypes, EachHasTheSizeOfItsCppTypeAndAnUnknownOneIsRefused) {
    const auto size_in_cpp = [](protocol::ElementType type) {
        return with_element_type(type, [](auto zero) { return sizeof zero; });
    };
    for (std::size_t row = 0; row < protocol::element_types.size(); ++row)
        EXPECT_EQ(size_in_cpp(static_cast<protocol::ElementType>(row)),
                  protocol::element_types[row].channel_bytes);
    EXPECT_THROW(size_in_cpp(static_cast<protocol::ElementType>(200)), std::out_of_range);
}

}  // namespace
}  // namespace hiplab::test
