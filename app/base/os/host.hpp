// The machine that this process runs on: facts about it, and what is asked of its allocator and its scheduler.
#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <string>

namespace hiplab {

// The cores that this process may use.
unsigned host_cores();
std::string host_processor_name();
std::uint64_t host_memory();
// What can still be allocated without swapping or reaching a container's limit.
std::uint64_t free_host_memory();

std::string kernel_release();
std::map<std::string, std::string> environment_variables();

bool is_terminal(std::FILE* stream);
// In letters. Nothing if standard output is no terminal.
std::optional<std::size_t> terminal_width();

// Keeps freed blocks of up to a 4K frame's size for the next frame. A fresh one costs a fault for each page.
void reuse_large_blocks();

// Who gives way to whom when the cores are few: both to the window, and what is worked out beside a launch to
// the launch. The numbers are those of `nice`.
enum class Priority : std::uint8_t { Window = 0, Launch = 4, Aside = 10 };

// For the calling thread, and the threads and processes that it starts afterwards. It counts from the priority
// of the program's first thread.
void lower_priority(Priority priority);

}  // namespace hiplab
