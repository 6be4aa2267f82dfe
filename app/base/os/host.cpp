#include "base/os/host.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "base/text.hpp"

namespace hiplab {
namespace {

// What follows `key` on the first line of the file that starts with it.
std::string look_up(const std::string& file, std::string_view key) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(key)) return std::string(trim(std::string_view(line).substr(key.size())));
    }
    return {};
}

std::uint64_t look_up_number(const std::string& file, std::string_view key) {
    return std::strtoull(look_up(file, key).c_str(), nullptr, 10);
}

}  // namespace

unsigned host_cores() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? static_cast<unsigned>(CPU_COUNT(&allowed)) : 1;
}

std::string host_processor_name() {
    const std::string name = look_up("/proc/cpuinfo", "model name\t:");
    return name.empty() ? "this CPU" : name;
}

std::uint64_t host_memory() { return look_up_number("/proc/meminfo", "MemTotal:") * 1024; }

std::uint64_t free_host_memory() {
    const std::uint64_t available = look_up_number("/proc/meminfo", "MemAvailable:") * 1024;
    const std::string group = "/sys/fs/cgroup" + look_up("/proc/self/cgroup", "0::");
    const std::uint64_t limit = look_up_number(group + "/memory.max", "");
    if (limit == 0) return available;
    return std::min(available, limit - std::min(limit, look_up_number(group + "/memory.stat", "anon ")));
}

}  // namespace hiplab
