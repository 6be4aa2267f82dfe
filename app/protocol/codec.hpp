// Turns a message, or any other plain struct, into bytes and back.
//
// Numbers are little-endian, and lengths come before what they count. A general format would do for the small
// messages, but would copy pictures a byte at a time and add a library to what a runner needs.
#pragma once

#include <bit>
#include <cstring>
#include <type_traits>

#include "protocol/fields.hpp"
#include "protocol/streams/channel.hpp"

namespace hiplab::protocol {

static_assert(std::endian::native == std::endian::little);

// A block of this many bytes goes between its own memory and the stream, with no copy on the way.
constexpr std::size_t large_block = std::size_t{1} << 16;

class Encoder {
public:
    std::string bytes;
    // If this is set, large blocks stay out of `bytes`. Each is listed here, after its place in them.
    std::optional<std::vector<std::pair<std::size_t, Bytes>>> left_out;

    template <class T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    void put(T value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void put(std::string_view text) {
        put(std::uint64_t{text.size()});
        bytes += text;
    }
    void put(const std::string& text) { put(std::string_view(text)); }
    void put(const Bytes& block) {
        if (!left_out || block.size() < large_block) return put(block.view());
        put(std::uint64_t{block.size()});
        left_out->emplace_back(bytes.size(), block);
    }
    template <class T>
    void put(const std::vector<T>& list) {
        put(std::uint64_t{list.size()});
        for (const T& item : list) put(item);
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class... T>
    void put(const std::variant<T...>& choice) {
        put(static_cast<std::uint8_t>(choice.index()));
        std::visit([this](const auto& value) { this->put(value); }, choice);
    }
    template <Record T>
    void put(const T& record) {
        std::apply([&](const auto&... field) { (put(field), ...); }, fields_of(record));
    }
};

// Throws ProtocolError on bytes that no Encoder could have made.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}
    // Of the next `size` bytes of a stream.
    Decoder(Stream& stream, std::size_t size) : stream_(&stream), unread_(size) {}

    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }
    void finish() const { require(rest_.empty() && unread_ == 0); }

    template <class T>
        requires std::is_arithmetic_v<T>
    void get(T& value) {
        take(reinterpret_cast<char*>(&value), sizeof value);
    }
    void get(bool& value) { value = next<std::uint8_t>() != 0; }
    template <class T>
        requires std::is_enum_v<T>
    void get(T& value) {
        value = static_cast<T>(next<std::underlying_type_t<T>>());
        require(value <= T::Last);
    }
    void get(std::string& text) {
        text.resize(next_length());
        take(text.data(), text.size());
    }
    void get(Bytes& block) {
        block = Bytes(next_length());
        take(block.as<char>(), block.size());
    }
    template <class T>
    void get(std::vector<T>& list) {
        // Growing as items really arrive keeps a false length from costing memory.
        for (auto count = next<std::uint64_t>(); count > 0; --count) get(list.emplace_back());
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (next<bool>()) get(value.emplace());
    }
    template <class... T>
    void get(std::variant<T...>& choice) {
        std::size_t index = next<std::uint8_t>();
        require(index < sizeof...(T));
        ((index-- == 0 ? get(choice.template emplace<T>()) : void()), ...);
    }
    template <Record T>
    void get(T& record) {
        std::apply([&](auto&... field) { (get(field), ...); }, fields_of(record));
    }

private:
    static void require(bool sound) {
        if (!sound) throw ProtocolError("a message between hiplab and its runner is damaged");
    }
    void take(char* to, std::size_t size) {
        const std::size_t at_hand = rest_.copy(to, size), missing = size - at_hand;
        rest_.remove_prefix(at_hand);
        if (missing == 0) return;
        require(missing <= unread_);
        if (missing >= large_block) return read(to + at_hand, missing);
        ahead_.resize(std::min(unread_, large_block));
        read(ahead_.data(), ahead_.size());
        rest_ = ahead_;
        take(to + at_hand, missing);
    }
    void read(char* to, std::size_t size) {
        stream_->read(to, size);
        unread_ -= size;
    }
    std::size_t next_length() {
        const auto length = next<std::uint64_t>();
        require(length <= rest_.size() + unread_);
        return length;
    }

    std::string_view rest_;
    Stream* stream_ = nullptr;
    std::size_t unread_ = 0;
    std::string ahead_;  // What was last read from the stream.
};

std::string to_bytes(const auto& value) {
    Encoder encoder;
    encoder.put(value);
    return encoder.bytes;
}

// Whatever follows it is ignored. Throws ProtocolError.
template <class T>
T from_bytes(std::string_view bytes) {
    return Decoder(bytes).next<T>();
}

// Of values that were written one after another: up to `most`, and up to the first that is damaged.
template <class T>
std::vector<T> each_from_bytes(std::string_view bytes, std::size_t most = SIZE_MAX) {
    std::vector<T> values;
    try {
        for (Decoder decoder(bytes); values.size() < most;) values.push_back(decoder.next<T>());
    } catch (const ProtocolError&) {  // NOLINT(bugprone-empty-catch): what came before the damage still counts.
    }
    return values;
}

}  // namespace hiplab::protocol
