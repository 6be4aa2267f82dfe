// The three kinds of runner, and the devices that they own.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>

#include "protocol/messages.hpp"

namespace hiplab::lab {

// In order of preference.
enum class Backend : std::uint8_t { Hip, Cuda, Cpu };
inline constexpr std::array all_backends{Backend::Hip, Backend::Cuda, Backend::Cpu};

// "hip", "cuda" or "cpu".
std::string name_of(Backend backend);
// "ROCm", "CUDA" or "CPU engine".
std::string title_of(Backend backend);
std::filesystem::path runner_path(Backend backend);

class RemoteHost;

struct Device {
    Backend backend = Backend::Cpu;
    std::uint32_t ordinal = 0;
    protocol::DeviceInfo info;
    std::shared_ptr<RemoteHost> remote = {};  // Null on this machine.

    bool is_gpu() const { return backend != Backend::Cpu; }
    bool is_own_engine() const { return !is_gpu() && !remote; }
    std::string id() const;    // "cpu", "hip:0"
    std::string name() const;  // For a list of devices.
    // To follow a time: "on NVIDIA H100", "on this CPU".
    std::string where() const;

    bool operator==(const Device&) const = default;
};

}  // namespace hiplab::lab
