// Memory with a wide unmapped gap on each side, so that a stray access faults instead of hitting other data.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hiplab::engine {

// Any 32-bit index into an array of doubles lands within this, unless address space is rationed.
std::size_t gap_size();
// Small pages take longer to get and to look up than a simple kernel takes to run.
void ask_for_huge_pages(void* data, std::size_t bytes);

class Mapping {
public:
    // Throws std::bad_alloc.
    explicit Mapping(std::size_t size, std::size_t gap = gap_size());
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    std::byte* data() const { return reserved_ + gap_; }
    std::size_t size() const { return size_; }
    std::size_t gap() const { return gap_; }
    // Memory that is closed faults at any access.
    void set_open(bool is_open) const;
    // Gives the pages back and closes it, but keeps the addresses from being used again.
    void discard() const;
    // Whether the address is in the memory or in one of its gaps.
    bool is_near(std::uintptr_t address) const {
        return address - reinterpret_cast<std::uintptr_t>(reserved_) < size_ + 2 * gap_;
    }

private:
    std::byte* reserved_ = nullptr;
    std::size_t size_;
    std::size_t gap_;
};

}  // namespace hiplab::engine
