#include "lab/doctor/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "base/os/files.hpp"
#include "base/os/host.hpp"

namespace hiplab::lab {

namespace fs = std::filesystem;

std::string AmdGpu::architecture() const {
    return fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100);
}

// The driver's list has no mark for these, so they are known by their architectures.
bool AmdGpu::is_integrated() const {
    constexpr std::array inside{90002U, 90009U, 90012U, 100303U, 100305U, 100306U, 110003U};
    return std::ranges::count(inside, version) > 0 || version / 100 == 1105;
}

Machine Machine::here() {
    return {.environment = environment_variables(),
            .has_checkout = is_there(program_folder().parent_path() / "CMakeCache.txt")};
}

fs::path Machine::path(const fs::path& absolute) const { return root / absolute.relative_path(); }

std::optional<std::string> Machine::variable(const std::string& name) const {
    const auto found = environment.find(name);
    return found == environment.end() ? std::nullopt : std::optional(found->second);
}

bool Machine::has(const std::string& file) const { return is_there(path(file)); }

bool Machine::has_card(Backend backend) const {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(path("/sys/bus/pci/devices"), ignored)) {
        std::string vendor, kind;
        std::ifstream(entry.path() / "vendor") >> vendor;
        std::ifstream(entry.path() / "class") >> kind;
        // Display controllers, and the processing accelerators that Instinct cards count as.
        const bool is_gpu = kind.starts_with("0x03") || kind.starts_with("0x12");
        if (is_gpu && vendor == (backend == Backend::Hip ? "0x1002" : "0x10de")) return true;
    }
    return backend == Backend::Hip && !amd_gpus().empty();
}

bool Machine::has_vendors_sdk(Backend backend) const {
    return backend == Backend::Hip
               ? has(variable("ROCM_PATH").value_or("/opt/rocm") + "/include/hip/hiprtc.h")
               : has(variable("CUDA_HOME").value_or("/usr/local/cuda") + "/include/nvrtc.h");
}

std::vector<AmdGpu> Machine::amd_gpus() const {
    const auto node = [](unsigned number) {
        return fmt::format("/sys/class/kfd/kfd/topology/nodes/{}", number);
    };
    std::vector<AmdGpu> gpus;
    for (unsigned number = 0; has(node(number)); ++number) {
        std::map<std::string, std::uint64_t> facts;
        std::ifstream properties(path(node(number)) / "properties");
        for (std::string name; properties >> name;) properties >> facts[name];
        if (facts["simd_count"] == 0) continue;  // A processor, or a GPU that is another job's.
        gpus.push_back({.version = static_cast<unsigned>(facts["gfx_target_version"]),
                        .simds = static_cast<unsigned>(facts["simd_count"]),
                        .uuid = fmt::format("GPU-{:016x}", facts["unique_id"]),
                        .render_node = fmt::format("/dev/dri/renderD{}", facts["drm_render_minor"])});
    }
    return gpus;
}

std::string Machine::then_rebuild(const std::string& command) const {
    // An installed hiplab has the runner's sources, and builds them for this machine as it would for another.
    return command + (command.empty() ? "" : " && ") +
           (has_checkout ? "./start" : "hiplab setup --via env   (then always start hiplab with --via env)");
}

}  // namespace hiplab::lab
