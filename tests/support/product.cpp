#include "support/product.hpp"

#include <cstdlib>

#include "base/os/files.hpp"
#include "base/os/process.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {

std::string device() {
    const char* chosen = std::getenv("HIPLAB_TEST_DEVICE");
    return chosen != nullptr ? chosen : "cpu";
}

std::string hiplab_path() { return program_folder() / "hiplab"; }

Run run_hiplab(const Words& arguments, const Words& environment) {
    Words command{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
    command.insert(command.end(), environment.begin(), environment.end());
    command.push_back(hiplab_path());
    command.insert(command.end(), arguments.begin(), arguments.end());
    CommandResult result = run_command(command);
    return {result.ending.signal != 0 ? -result.ending.signal : result.ending.status, std::move(result.output),
            std::move(result.errors)};
}

Run launch(Words arguments) {
    arguments.insert(arguments.begin(), {"launch", "--json", "--device", device()});
    return run_hiplab(arguments);
}

std::vector<pid_t> find_processes(const std::string& name, const std::string& setting) {
    std::vector<pid_t> found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        const pid_t id = std::atoi(entry.path().filename().c_str());
        if (id == 0 || !read_bytes(entry.path() / "comm").starts_with(name)) continue;
        // One that has ended but has not been waited for has no environment.
        if (read_bytes(entry.path() / "environ").find(setting + '\0') != std::string::npos) found.push_back(id);
    }
    return found;
}

}  // namespace hiplab::test
