// Large blocks of bytes that are filled once and then shared without copying.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace hiplab {

// Copies share one block, so only whoever made it may write to it, and only before handing it on.
class Bytes {
public:
    Bytes() = default;
    // The contents are left as they are found: clearing would touch every page once more.
    explicit Bytes(std::size_t size) : data_(new std::uint8_t[size]), size_(size) {}
    Bytes(std::size_t size, std::uint8_t value) : Bytes(size) { std::memset(data(), value, size); }

    std::uint8_t* data() { return data_.get(); }
    const std::uint8_t* data() const { return data_.get(); }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    std::uint8_t& operator[](std::size_t index) { return data()[index]; }
    std::uint8_t operator[](std::size_t index) const { return data()[index]; }
    std::string_view view() const { return {reinterpret_cast<const char*>(data()), size_}; }

    template <class T>
    T* as() {
        return reinterpret_cast<T*>(data());
    }
    template <class T>
    const T* as() const {
        return reinterpret_cast<const T*>(data());
    }

    bool operator==(const Bytes& other) const { return data_ == other.data_ || view() == other.view(); }

private:
    std::shared_ptr<std::uint8_t[]> data_;
    std::size_t size_ = 0;
};

}  // namespace hiplab
