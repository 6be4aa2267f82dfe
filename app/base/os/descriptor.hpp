// Owned file descriptors and pipes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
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

    enum class Mode : std::uint8_t {
        Read,
        Peek,      // Read, and never wait for a writer, as one would at a named pipe.
        PeekAsIs,  // The same, and refuse a link.
        Write,
        ReadWrite,
        Create,  // Write, and make the file if need be.
    };
    // Holds nothing if it cannot be opened, and then `system_reason` says why.
    static Descriptor open(const std::filesystem::path& path, Mode mode);

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void close();
    void make_non_blocking() const;
    // A second descriptor of the same file, which programs that are started later inherit.
    int duplicate() const;
    // The name by which another process of this user can open the same file.
    std::string path_for_others() const;
    // Until it is closed. Without `waits`, returns false if another process has the lock.
    bool lock(bool waits) const;

    // Returns how many bytes came: none at the end of the stream, or when a non-blocking one has nothing.
    std::size_t read_some(void* data, std::size_t size) const;
    // Returns how many bytes a non-blocking stream took, or nothing if its other end has closed.
    std::optional<std::size_t> write_some(const void* data, std::size_t size) const;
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

// One of the streams that `wait_for_any` waits on. A closed one is never ready.
struct Watch {
    const Descriptor* stream = nullptr;
    bool is_for_writing = false;
    bool is_ready = false, has_hung_up = false;
};
// Returns when one is ready or the time is up.
void wait_for_any(std::span<Watch> watches, double seconds);

// A stream by which one thread ends another's `wait_for_any`.
struct Wakeup {
    Wakeup();
    void raise() const;
    void clear() const;

    Descriptor stream;
};

// The system's words for the current `errno`.
std::string system_reason();

}  // namespace hiplab
