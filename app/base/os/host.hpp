// Facts about the machine that this process runs on.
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

}  // namespace hiplab
