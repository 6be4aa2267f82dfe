#include "engine/checking/region.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "engine/runtime/mapping.hpp"

namespace hiplab::engine {
namespace {

// calloc would clear a block that it has handed out before, however little of it is then used.
constexpr std::size_t least_mapped = std::size_t{256} << 10;

}  // namespace

void* get_zeros(std::size_t bytes) {
    void* data = bytes < least_mapped
                     ? std::calloc(bytes, 1)
                     : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == nullptr || data == MAP_FAILED) throw std::bad_alloc();
    ask_for_huge_pages(data, bytes);
    return data;
}

void release_zeros(void* data, std::size_t bytes) {
    if (bytes < least_mapped) return std::free(data);
    munmap(data, bytes);
}

void History::narrow(std::size_t region_size, std::size_t alignment) {
    const int shift = std::min(shift_, std::countr_zero(alignment));
    const std::size_t parts = std::size_t{1} << (shift_ - shift);
    for (LazyArray<Touch>* cells : {&stores, &first_sharers, &second_sharers}) {
        LazyArray<Touch> narrower(region_size >> shift);
        for (std::size_t cell = 0; *cells && cell < region_size >> shift_; ++cell) {
            if ((*cells)[cell].time() != 0) std::fill_n(&narrower[cell * parts], parts, (*cells)[cell]);
        }
        *cells = std::move(narrower);
    }
    shift_ = shift;
}

void SetBytes::set(std::size_t offset, std::size_t size) {
    if (all_) return;
    if (size == size_) {
        all_ = true;
        flags_ = {};
        return;
    }
    if (!flags_) flags_ = LazyArray<std::uint8_t>(size_);
    std::memset(&flags_[offset], 1, size);
}

void SetBytes::clear() {
    all_ = false;
    if (flags_) std::memset(flags_.data(), 0, size_);
}

void SetBytes::copy(std::size_t offset, const SetBytes& from, std::size_t from_offset, std::size_t size) {
    if (from.count(from_offset, size) == size) return set(offset, size);
    if (!flags_) flags_ = LazyArray<std::uint8_t>(size_);
    if (std::exchange(all_, false)) std::memset(flags_.data(), 1, size_);
    from.flags_ ? std::memmove(&flags_[offset], &from.flags_[from_offset], size)
                : std::memset(&flags_[offset], 0, size);
}

std::size_t SetBytes::count(std::size_t offset, std::size_t size) const {
    if (all_) return size;
    return flags_ ? static_cast<std::size_t>(std::count(&flags_[offset], &flags_[offset + size], 1)) : 0;
}

}  // namespace hiplab::engine
