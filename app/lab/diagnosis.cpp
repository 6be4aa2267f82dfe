#include "lab/diagnosis.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "base/text.hpp"
#include "base/units.hpp"
#include "media/frames.hpp"

namespace hiplab::lab {
namespace {

namespace fs = std::filesystem;
using State = Check::State;

constexpr double examine_seconds = 120;

std::string install(std::string_view packages) { return fmt::format("sudo apt-get install {}", packages); }

bool has_card(const fs::path& root, Backend backend) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / "sys/bus/pci/devices", ignored)) {
        std::string vendor, kind;
        std::ifstream(entry.path() / "vendor") >> vendor;
        std::ifstream(entry.path() / "class") >> kind;
        // Display controllers, and the processing accelerators that Instinct cards count as.
        const bool is_gpu = kind.starts_with("0x03") || kind.starts_with("0x12");
        if (is_gpu && vendor == (backend == Backend::Hip ? "0x1002" : "0x10de")) return true;
    }
    return false;
}

std::string mend_rocm(const BackendReport& report, const fs::path& root, std::string& detail) {
    if (!report.built) return install("libamdhip64-dev") + " && ./start";
    const fs::path gate = root / "dev/kfd";
    std::error_code ignored;
    if (!fs::exists(gate, ignored)) {
        detail += "; there is no /dev/kfd, so the amdgpu driver is not loaded";
        return "sudo modprobe amdgpu   (in a container, start it with --device=/dev/kfd --device=/dev/dri)";
    }
    if (access(gate.c_str(), R_OK | W_OK) != 0) {
        detail += "; you may not open /dev/kfd";
        return "sudo usermod -aG render,video \"$USER\"   (then log out and in again)";
    }
    if (std::getenv("HIP_VISIBLE_DEVICES") != nullptr || std::getenv("ROCR_VISIBLE_DEVICES") != nullptr) {
        detail += "; an environment variable may be hiding it";
        return "unset HIP_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES";
    }
    detail += "; this ROCm may be older than the card";
    return "sudo amdgpu-install --usecase=rocm && ./start   (docs/gpu-setup.md says where to get the "
           "installer)";
}

std::string mend_cuda(const BackendReport& report) {
    if (!report.built) return install("nvidia-cuda-toolkit") + " && ./start";
    if (std::getenv("CUDA_VISIBLE_DEVICES") != nullptr) return "unset CUDA_VISIBLE_DEVICES";
    return install("nvidia-driver") + "   (on Ubuntu: sudo ubuntu-drivers install; then restart)";
}

Check check_part(std::string name, const std::string& complaint, std::string found, std::string mend) {
    if (complaint.empty()) return {std::move(name), State::Found, std::move(found)};
    return {std::move(name), State::Missing, complaint, std::move(mend)};
}

void examine(const BackendReport& report, std::vector<Check>& checks) {
    const std::string title = title_of(report.backend);
    const auto pick = [&](const char* hip, const char* cuda, const char* cpu) {
        return report.backend == Backend::Hip ? hip : report.backend == Backend::Cuda ? cuda : cpu;
    };
    try {
        report.link->send(protocol::Examine{});
        const auto examined = report.link->expect<protocol::Examined>(examine_seconds);
        checks.push_back(check_part(title + " kernels", examined.kernel_compiler, "a test kernel compiles",
                                    pick("sudo amdgpu-install --usecase=rocm && ./start",
                                         "sudo apt-get install nvidia-cuda-toolkit && ./start",
                                         "sudo apt-get install clang-19 && ./start")));
        checks.push_back(check_part(title + " verdicts", examined.loop_compiler, "a test loop compiles",
                                    install(pick("g++", "g++", "clang-19 g++"))));
        checks.push_back(
            check_part(pick("rocBLAS", "cuBLAS", "OpenBLAS"), examined.library, "it loads",
                       install(pick("rocblas   (Debian 13's and Ubuntu's own package is librocblas0)",
                                    "nvidia-cuda-toolkit", "libopenblas0-pthread"))));
    } catch (const MachineError& error) {
        checks.push_back({title + " runner", State::Missing, error.what(), "./start"});
    }
}

}  // namespace

Check diagnose_backend(const BackendReport& report, const std::vector<Device>& devices, const fs::path& root) {
    Check check{title_of(report.backend)};
    std::vector<std::string> found;
    for (const Device& device : devices) {
        if (device.backend != report.backend) continue;
        found.push_back(
            fmt::format("{} is {} ({}, {})", device.id(), device.info.name, device.info.architecture,
                        format_count(device.info.compute_units, device.is_gpu() ? "compute unit" : "core")));
    }
    check.detail =
        (report.sdk.empty() ? "" : report.sdk + ": ") + (found.empty() ? report.why_none : join(found, "; "));
    if (!found.empty()) return check;

    check.state = State::Missing;
    if (report.backend == Backend::Cpu) {
        check.mend = install("clang-19 llvm-19-dev") + " && ./start";
    } else if (has_card(root, report.backend)) {
        check.mend = report.backend == Backend::Hip ? mend_rocm(report, root, check.detail) : mend_cuda(report);
    } else {
        check.state = State::Absent;
        check.detail += fmt::format(". This machine has no {} card, so there is nothing to mend",
                                    report.backend == Backend::Hip ? "AMD" : "NVIDIA");
    }
    return check;
}

std::vector<Check> diagnose(const Survey& survey) {
    std::vector<Check> checks;
    for (const BackendReport& report : survey.reports) {
        checks.push_back(diagnose_backend(report, survey.devices));
        if (checks.back().state == State::Found) examine(report, checks);
    }
    const std::optional<fs::path> ffmpeg = find_program("ffmpeg");
    checks.push_back(
        check_part("ffmpeg", ffmpeg ? "" : "it is not on PATH; video, cameras and rare picture formats need it",
                   ffmpeg.value_or(""), install("ffmpeg")));
    std::vector<std::string> cameras;
    for (const media::Camera& camera : media::find_cameras())
        cameras.push_back(camera.device + " is " + camera.name);
    checks.push_back(cameras.empty() ? Check{"Camera", State::Absent, "none is plugged in"}
                                     : Check{"Camera", State::Found, join(cameras, "; ")});
    return checks;
}

}  // namespace hiplab::lab
