// Stands between the process and the C library's allocator, to know how large the program's arrays are,
// and to refuse those that the machine cannot hold.
#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>

#include "base/os/host.hpp"
#include "base/units.hpp"
#include "engine/runtime/api/call.hpp"
#include "workers/program/parts.hpp"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* old, std::size_t size);
void __libc_free(void* pointer);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

namespace hiplab::program {
namespace {

using Sizes = std::map<std::uintptr_t, std::size_t>;

// A program with more than this is not one whose arrays are copied one by one.
constexpr std::size_t most_blocks = 1 << 20;

std::atomic<Sizes*> sizes = nullptr;
std::mutex mutex;
thread_local bool is_inside = false;  // The map allocates too.

void with_sizes(const auto& use) {
    if (sizes == nullptr || is_inside) return;
    const std::scoped_lock lock(mutex);
    is_inside = true;
    use(*sizes);
    is_inside = false;
}

void* remember(void* pointer, std::size_t size) {
    if (pointer == nullptr || engine::is_in_call()) return pointer;
    with_sizes([&](Sizes& all) {
        if (all.size() < most_blocks) all[reinterpret_cast<std::uintptr_t>(pointer)] = size;
    });
    return pointer;
}

void forget(const void* pointer) {
    with_sizes([&](Sizes& all) { all.erase(reinterpret_cast<std::uintptr_t>(pointer)); });
}

// Linux grants more than it has, and ends some process when the pages are filled. A program from a cluster may
// well ask for that much.
bool refuses(std::size_t size) {
    constexpr std::size_t worth_asking = std::size_t{256} << 20;
    if (size < worth_asking || engine::is_in_call()) return false;
    const std::uint64_t room = free_host_memory();
    if (room == 0 || size <= room) return false;
    static std::atomic<bool> is_told = false;
    if (!is_told.exchange(true)) {
        const engine::Place place = calling_line();
        tell_finding({.kind = protocol::FindingKind::Note,
                      .line = place.line,
                      .message = fmt::format("The program asks for {} of the host's memory, but this machine "
                                             "has {} free, so the allocation fails. Try a smaller problem.",
                                             format_bytes(static_cast<double>(size)),
                                             format_bytes(static_cast<double>(room))),
                      .file = place.file});
    }
    errno = ENOMEM;
    return true;
}

}  // namespace

void watch_heap() {
    // A copy of the process must not start with the lock held by a thread that it does not have.
    pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, [] { mutex.unlock(); });
    sizes = new Sizes;
}

std::size_t heap_room(const void* pointer) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    std::size_t room = SIZE_MAX;
    with_sizes([&](const Sizes& all) {
        if (const auto after = all.upper_bound(address); after != all.begin()) {
            const auto& [start, size] = *std::prev(after);
            if (address - start < size) room = size - (address - start);
        }
    });
    // A global array's size is in the program's table of symbols.
    Dl_info found{};
    ElfW(Sym)* symbol = nullptr;
    if (room == SIZE_MAX && dladdr1(pointer, &found, reinterpret_cast<void**>(&symbol), RTLD_DL_SYMENT) != 0 &&
        symbol != nullptr && symbol->st_size > 0)
        room = symbol->st_size - (address - reinterpret_cast<std::uintptr_t>(found.dli_saddr));
    return room;
}

}  // namespace hiplab::program

using hiplab::program::forget;
using hiplab::program::refuses;
using hiplab::program::remember;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void* malloc(std::size_t size) noexcept {
    return refuses(size) ? nullptr : remember(__libc_malloc(size), size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
    return refuses(count * size) ? nullptr : remember(__libc_calloc(count, size), count * size);
}

void* realloc(void* old, std::size_t size) noexcept {
    if (refuses(size)) return nullptr;
    forget(old);
    return remember(__libc_realloc(old, size), size);
}

void free(void* pointer) noexcept {
    forget(pointer);
    __libc_free(pointer);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
