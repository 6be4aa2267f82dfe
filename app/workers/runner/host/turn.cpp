#include "workers/runner/host/turn.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <cstdlib>

#include "protocol/streams/wire.hpp"

namespace hiplab::runner {
namespace {

using std::chrono::milliseconds;

// Each ticket has this many bytes of the file, and each byte stands for a tick of its runner's stay.
constexpr std::int64_t slot = std::int64_t{1} << 22, tick = 100, last_ticket = INT64_MAX / slot;
constexpr std::int64_t lease = 3000;

std::int64_t now() {
    return std::chrono::duration_cast<milliseconds>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

Descriptor open_for_all(const std::filesystem::path& file) {
    constexpr int flags = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    // In /tmp, O_CREAT alone is refused for a file that is another user's.
    Descriptor made(open(file.c_str(), flags | O_CREAT | O_EXCL, 0666));
    if (!made) return Descriptor(open(file.c_str(), flags));
    fchmod(made.get(), 0666);
    return made;
}

bool set_lock(const Descriptor& file, short type, std::int64_t start, std::int64_t length) {
    const struct flock range{.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    return fcntl(file.get(), F_OFD_SETLK, &range) == 0;
}

struct Place {
    std::int64_t ticket, awake_until;
};

// Any one of the others whose tickets are in this range.
std::optional<Place> find_place(const Descriptor& file, std::int64_t first, std::int64_t end) {
    struct flock range{
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = first * slot, .l_len = (end - first) * slot};
    if (first >= end || fcntl(file.get(), F_OFD_GETLK, &range) != 0 || range.l_type == F_UNLCK)
        return std::nullopt;
    // A lock that is no ticket, as on the whole file, would otherwise hold everyone up for ever.
    if (range.l_start % slot != 0 || range.l_len <= 0 || range.l_len >= slot) return std::nullopt;
    return Place{range.l_start / slot, range.l_start / slot + range.l_len * tick};
}

}  // namespace

std::filesystem::path turns_file(const std::string& device) {
    const char* folder = std::getenv("HIPLAB_TURNS");
    return std::filesystem::path(folder != nullptr ? folder : "/tmp") / ("hiplab-turns-" + device);
}

Turn::Turn(const std::filesystem::path& file, double timeout_seconds,
           const std::function<void(std::uint32_t)>& on_wait)
    : file_(open_for_all(file)), timeout_seconds_(timeout_seconds) {
    for (std::uint32_t told = 0; file_;) {
        // One that has been passed over goes to the back, since the device may be another's by now.
        now() >= awake_until_ ? join() : void(renew());
        const std::uint32_t ahead = count(0, ticket_);
        if (ahead == 0) break;
        if (std::exchange(told, ahead) != ahead) on_wait(ahead);
        std::this_thread::sleep_for(milliseconds(std::min(ahead * ahead, 50U)));
    }
    begin(false);
    watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

// A ticket counts only if none was later when it was taken. The later one's runner may have looked already.
void Turn::join() {
    for (ticket_ = now();;
         ticket_ = find_place(file_, ticket_, last_ticket).value_or(Place{ticket_}).ticket + 1) {
        set_lock(file_, F_UNLCK, 0, 0);
        const bool is_mine = renew();
        if (!is_mine && (errno != EAGAIN || ticket_ > now() + lease)) return file_.close();
        if (is_mine && !find_place(file_, ticket_ + 1, last_ticket)) return;
    }
}

bool Turn::renew() {
    awake_until_ = now() + lease;
    return set_lock(file_, F_WRLCK, ticket_ * slot,
                    std::clamp<std::int64_t>((awake_until_ - ticket_) / tick + 1, 1, slot - 1));
}

std::uint32_t Turn::count(std::int64_t first, std::int64_t end) const {
    const std::optional<Place> place = find_place(file_, first, end);
    if (!place) return 0;
    return count(first, place->ticket) + (place->awake_until > now() ? 1 : 0) + count(place->ticket + 1, end);
}

void Turn::begin(bool is_kernel) {
    step_start_ = now();
    in_kernel_ = is_kernel;
}

void Turn::watch(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    while (!never.wait_for(lock, stop, milliseconds(tick), [&] { return stop.stop_requested(); })) {
        const bool in_kernel = in_kernel_;
        const double seconds = static_cast<double>(now() - step_start_) / 1e3;
        if (in_kernel && seconds > timeout_seconds_) _exit(protocol::overran_status);
        if (in_kernel && seconds > protocol::longest_turn_seconds && count(ticket_ + 1, last_ticket) > 0)
            _exit(protocol::crowded_status);
        // Any other step that hangs lets the turn lapse.
        if (in_kernel || seconds < std::min(timeout_seconds_, protocol::longest_turn_seconds)) renew();
    }
}

}  // namespace hiplab::runner
