#include "base/os/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cmath>
#include <system_error>
#include <vector>

#include "base/errors.hpp"

namespace hiplab {

Descriptor Descriptor::open(const std::filesystem::path& path, Mode mode) {
    constexpr std::array<int, 6> flags{
        O_RDONLY, O_RDONLY | O_NONBLOCK, O_RDONLY | O_NONBLOCK | O_NOFOLLOW, O_WRONLY,
        O_RDWR,   O_WRONLY | O_CREAT};
    return Descriptor(::open(path.c_str(), flags.at(static_cast<std::size_t>(mode)) | O_CLOEXEC, 0666));
}

int Descriptor::duplicate() const { return dup(number_); }

std::string Descriptor::path_for_others() const {
    return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(number_);
}

// A file system that has no locks is no reason to refuse the work.
bool Descriptor::lock(bool waits) const {
    return flock(number_, LOCK_EX | (waits ? 0 : LOCK_NB)) == 0 || errno != EWOULDBLOCK;
}

std::optional<std::size_t> Descriptor::write_some(const void* data, std::size_t size) const {
    const ssize_t count = write(number_, data, size);
    if (count < 0 && errno != EAGAIN && errno != EINTR) return std::nullopt;
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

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

void wait_for_any(std::span<Watch> watches, double seconds) {
    std::vector<pollfd> streams;
    for (const Watch& watch : watches) {
        streams.push_back({watch.stream != nullptr ? watch.stream->get() : -1,
                           static_cast<short>(watch.is_for_writing ? POLLOUT : POLLIN), 0});
    }
    poll(streams.data(), streams.size(),
         std::isinf(seconds) ? -1 : static_cast<int>(std::ceil(std::max(0.0, seconds) * 1000)));
    for (std::size_t i = 0; i < watches.size(); ++i) {
        watches[i].is_ready = streams[i].revents != 0;
        watches[i].has_hung_up = (streams[i].revents & POLLHUP) != 0;
    }
}

Wakeup::Wakeup() : stream(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void Wakeup::raise() const { eventfd_write(stream.get(), 1); }

void Wakeup::clear() const {
    eventfd_t ignored = 0;
    eventfd_read(stream.get(), &ignored);
}

std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace hiplab
