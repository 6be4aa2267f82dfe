#include "base/os/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/errors.hpp"

namespace hiplab {

void Descriptor::close() {
    if (number_ >= 0) ::close(std::exchange(number_, -1));
}

void Descriptor::make_non_blocking() const { fcntl(number_, F_SETFL, fcntl(number_, F_GETFL) | O_NONBLOCK); }

std::size_t Descriptor::read_some(void* data, std::size_t size) const {
    const ssize_t count = TEMP_FAILURE_RETRY(read(number_, data, size));
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

bool Descriptor::read_exactly(void* data, std::size_t size) const {
    for (std::size_t done = 0; done < size;) {
        const std::size_t count = read_some(static_cast<char*>(data) + done, size - done);
        if (count == 0) return false;
        done += count;
    }
    return true;
}

bool Descriptor::write_all(const void* data, std::size_t size) const {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count =
            TEMP_FAILURE_RETRY(write(number_, static_cast<const char*>(data) + done, size - done));
        if (count < 0) return false;
        done += static_cast<std::size_t>(count);
    }
    return true;
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw MachineError("cannot make a pipe: " + system_reason());
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
    // Pictures cross these pipes, and the default 64 KiB costs a context switch for every few rows.
    fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
}

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace hiplab
