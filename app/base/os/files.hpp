// Reading and writing whole files, and finding hiplab's own folders.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace hiplab {

constexpr std::size_t text_file_limit = std::size_t{1} << 20;

// UTF-8 text without a byte-order mark, and with "\n" ending its lines. Throws InputError, naming the file.
std::string read_text_file(const std::filesystem::path& path);

// Replaces the file all at once or not at all. Throws InputError, naming the file.
void write_file(const std::filesystem::path& path, std::string_view bytes);
// Throws what `write_file` would, for the causes that can be known before there is anything to write.
void require_writable(const std::filesystem::path& path);

std::filesystem::path program_folder();
// Holds `lessons`, `kernels`, `assets`, `fonts` and `engine`. It is found relative to the program.
std::filesystem::path data_folder();
// For what can be made again. It may not exist yet, and may not be writable.
std::filesystem::path cache_folder();

}  // namespace hiplab
