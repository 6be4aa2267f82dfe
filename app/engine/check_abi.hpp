// The contract between a kernel that is compiled for the checker and the checker itself.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "protocol/finding.hpp"

namespace hiplab::engine {

struct Place {
    std::string file;
    std::uint32_t line = 0;

    auto operator<=>(const Place&) const = default;
};

// Something in the source that can break a rule: an access, one index of it, or the read of a local variable.
struct CheckSite {
    // What an index counts.
    enum class Extent : std::uint8_t {
        Whole,   // The elements of the variable.
        Rows,    // Its rows.
        Row,     // The elements of one row.
        Member,  // The elements of an array in a struct.
    };
    enum class Home : std::uint8_t { Unknown, Private, Shared, Variable };
    // How a store passes on what it is about to write.
    enum class Value : std::uint8_t { Unknown, Bits, Address };

    protocol::AccessKind kind = protocol::AccessKind::Load;
    Value value = Value::Unknown;
    bool is_volatile = false;
    bool is_copy = false;       // Of a struct, whose padding may never have been set.
    bool may_be_unset = false;  // What it reads need not have been set: the rest of a bit field's word, say.
    bool is_peek = false;       // A plain read that an atomic checks again, as at the start of a CAS loop.
    bool writes = false;
    bool releases = false;  // An atomic that brings its own fence.
    // A load between two barriers with no write to shared memory between them.
    bool shared_rests = false;
    Place place;

    // Only if the variable is known without running.
    Home home = Home::Unknown;
    Extent extent = Extent::Whole;
    std::string name;
};

// A __device__ or __constant__ variable, or constant data such as a string.
struct Variable {
    std::string symbol;
    std::byte* data = nullptr;
    std::size_t size = 0;
};

// A pointer among a kernel's arguments, maybe inside a struct.
struct PointerParameter {
    std::string name;
    std::size_t offset = 0;
    std::size_t element_bytes = 0;  // 0 for void.
};

// Where a kernel may write, other than to shared memory and its threads' own.
struct Writes {
    std::set<std::size_t> through_arguments;  // The offsets of those pointers.
    bool variables = false;
    bool anywhere = false;  // Through a pointer that cannot be traced.
};

// The functions that checked code calls. Each names its site by number. Those that return a pointer give the
// address to use, which after a fault is a harmless one.
constexpr const char* check_access_name = "__hiplab_check_access";  // (site, address, size, value)
constexpr const char* bad_index_name = "__hiplab_bad_index";        // (site, address, index, bound)
constexpr const char* unset_local_name = "__hiplab_unset_local";    // (site, index or -1)
constexpr const char* fence_name = "__hiplab_fence";                // (whether it is for the whole device)

// The same as the first, and quicker, for a load or store that is not atomic or volatile, and whose size is a
// power of two: (site, address, value).
constexpr std::size_t most_plain_bytes = 8;
inline std::string plain_access_name(bool stores, std::size_t size) {
    return (stores ? "__hiplab_check_store_" : "__hiplab_check_load_") + std::to_string(size);
}

// Null if the name is none of those.
void* find_check_function(const std::string& name);

}  // namespace hiplab::engine
