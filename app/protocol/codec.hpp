// Turns any type that lists its `fields` into bytes and back.
//
// Numbers are little-endian, and lengths come before what they count. A general format would do for the small
// messages, but would copy pictures a byte at a time and add a library to what a runner needs.
#pragma once

#include <bit>
#include <cstring>
#include <type_traits>

#include "protocol/channel.hpp"

namespace hiplab::protocol {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept Record = requires(T& value) { T::fields(value); };

class Encoder {
public:
    std::string bytes;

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
    void put(const Bytes& block) { put(block.view()); }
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
        std::apply([&](const auto&... field) { (put(field), ...); }, T::fields(record));
    }
};

// Throws ProtocolError on bytes that no Encoder could have made.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}

    void finish() const { require(rest_.empty()); }

    template <class T>
        requires std::is_arithmetic_v<T>
    void get(T& value) {
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    }
    void get(bool& value) { value = next<std::uint8_t>() != 0; }
    template <class T>
        requires std::is_enum_v<T>
    void get(T& value) {
        value = static_cast<T>(next<std::underlying_type_t<T>>());
        require(value <= T::Last);
    }
    void get(std::string& text) { text = take(next<std::uint64_t>()); }
    void get(Bytes& block) {
        const std::string_view contents = take(next<std::uint64_t>());
        block = Bytes(contents.size());
        contents.copy(block.as<char>(), contents.size());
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
        std::apply([&](auto&... field) { (get(field), ...); }, T::fields(record));
    }

private:
    static void require(bool sound) {
        if (!sound) throw ProtocolError("a message between hiplab and its runner is damaged");
    }
    std::string_view take(std::size_t size) {
        require(size <= rest_.size());
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }
    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    std::string_view rest_;
};

}  // namespace hiplab::protocol
