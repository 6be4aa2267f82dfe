#include "lab/launch/devices/device.hpp"

#include "base/os/files.hpp"
#include "lab/remote/remote_host.hpp"

namespace hiplab::lab {

std::string name_of(Backend backend) {
    return backend == Backend::Hip ? "hip" : backend == Backend::Cuda ? "cuda" : "cpu";
}

std::string title_of(Backend backend) {
    return backend == Backend::Hip ? "ROCm" : backend == Backend::Cuda ? "CUDA" : "CPU engine";
}

std::filesystem::path runner_path(Backend backend) {
    return program_folder() / ("hiplab-runner-" + name_of(backend));
}

std::string Device::id() const { return name_of(backend) + (is_gpu() ? ":" + std::to_string(ordinal) : ""); }

std::string Device::name() const {
    if (remote) return (is_gpu() ? info.name : "CPU engine") + " " + remote->route().place();
    if (is_gpu()) return info.name;
    return info.name.empty() ? "CPU engine" : "CPU engine (" + info.name + ")";
}

std::string Device::where() const {
    return is_gpu() ? "on " + info.name : remote ? "on the CPU " + remote->route().place() : "on this CPU";
}

}  // namespace hiplab::lab
