// Reading and writing whole files, and finding hiplab's own folders.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/os/descriptor.hpp"

namespace hiplab {

constexpr std::size_t text_file_limit = std::size_t{1} << 20;

// UTF-8 text without a byte-order mark, and with "\n" ending its lines. Throws InputError, naming the file.
std::string read_text_file(const std::filesystem::path& path);
// The same of any source. `read_some` is as a Descriptor's.
std::string read_text(std::string_view name, const std::function<std::size_t(void*, std::size_t)>& read_some);
[[noreturn]] void refuse_read(std::string_view name, std::string_view reason);
// The bytes as they are. Nothing if it cannot be opened, and then `system_reason` says why.
std::optional<std::string> read_file(const std::filesystem::path& path);

// Replaces the file all at once or not at all. Throws InputError, naming the file.
void write_file(const std::filesystem::path& path, std::string_view bytes);
// Throws what `write_file` would, for the causes that can be known before there is anything to write.
void require_writable(const std::filesystem::path& path);

// With those above it. Throws InputError, which gives the cause after `complaint`.
void make_folder(const std::filesystem::path& folder, const std::string& complaint);

// These two are false of what cannot be looked at, where the standard library's would throw.
bool is_there(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);
// If not, `system_reason` says why.
bool is_readable(const std::filesystem::path& path);
bool is_executable(const std::filesystem::path& path);
// The number of the group that owns it, or 0.
unsigned group_of(const std::filesystem::path& path);
// The bytes of an open file, for as long as this process lives. Empty if they cannot be had.
std::string_view map_file(const Descriptor& file, std::size_t size);

std::filesystem::path program_folder();
// Holds `lessons`, `kernels`, `assets`, `fonts` and `engine`. It is found relative to the program.
std::filesystem::path data_folder();
// For what can be made again. It may not exist yet, and may not be writable.
std::filesystem::path cache_folder();

// A folder that only this process writes to, gone when it is destroyed.
struct ScratchFolder {
    // Throws MachineError.
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::filesystem::path path;
};

// For the user's own work. It may not exist yet, and may not be writable.
std::filesystem::path user_folder();

// As `write_file`, but it also waits for the disk, which is when a network drive says that it is full.
void save_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace hiplab
