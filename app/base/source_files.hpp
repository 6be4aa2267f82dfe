// What a file's name says of the code in it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include "base/text.hpp"

namespace hiplab {

enum class SourceKind : std::uint8_t { None, Hip, Cuda, C, Header };

// In any letter case. C++ may hold kernels, so it counts as HIP.
inline SourceKind source_kind_of(const std::filesystem::path& file) {
    using enum SourceKind;
    using Row = std::pair<std::string_view, SourceKind>;
    constexpr auto kinds = std::to_array<Row>({{".hip", Hip},
                                               {".cpp", Hip},
                                               {".cc", Hip},
                                               {".cxx", Hip},
                                               {".cu", Cuda},
                                               {".c", C},
                                               {".h", Header},
                                               {".hpp", Header},
                                               {".hh", Header},
                                               {".cuh", Header},
                                               {".inc", Header}});
    const auto row = std::ranges::find(kinds, lower_case(file.extension().string()), &Row::first);
    return row != kinds.end() ? row->second : None;
}

inline bool is_header_file(const std::filesystem::path& file) {
    return source_kind_of(file) == SourceKind::Header;
}

// One that is given to a compiler.
inline bool is_source_file(const std::filesystem::path& file) {
    return source_kind_of(file) != SourceKind::None && !is_header_file(file);
}

}  // namespace hiplab
