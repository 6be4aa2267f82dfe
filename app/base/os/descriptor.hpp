// Owned file descriptors and pipes.
#pragma once

#include <cstddef>
#include <string>
#include <utility>

namespace hiplab {

class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void close();
    void make_non_blocking() const;

    // Returns how many bytes came: none at the end of the stream, or when a non-blocking one has nothing.
    std::size_t read_some(void* data, std::size_t size) const;
    // These return false if the other end closes first.
    bool read_exactly(void* data, std::size_t size) const;
    bool write_all(const void* data, std::size_t size) const;

private:
    int number_ = -1;
};

// Neither end is inherited by programs that are started later.
struct Pipe {
    Pipe();
    Descriptor reader;
    Descriptor writer;
};

// The system's words for the current `errno`.
std::string system_reason();

}  // namespace hiplab
