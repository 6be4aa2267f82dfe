// Finds the machine's devices by starting the runners and asking them.
#pragma once

#include <functional>
#include <memory>

#include "lab/launch/devices/device.hpp"
#include "lab/launch/devices/runner_link.hpp"

namespace hiplab::lab {

struct BackendReport {
    Backend backend = Backend::Cpu;
    bool built = false;
    std::string sdk;
    std::string why_none;              // Empty if it has a device.
    std::unique_ptr<RunnerLink> link;  // Still running, since a GPU is slow to start. Null if it did not start.
};

struct Survey {
    std::vector<Device> devices;  // The best first.
    std::vector<BackendReport> reports;
    std::shared_ptr<RemoteHost> remote = {};  // Null for this machine.
    // Told by a BlockingSession while a launch waits for its turn on one of these devices.
    std::function<void(const protocol::Progress&)> on_wait = {};

    // The best device if `id` is empty. Throws MachineError if there is no such device here.
    Device choose(std::string_view id) const;
};

// The backend of a device id. Throws InputError if no machine could have such a device.
Backend backend_of(std::string_view id);

// With a remote host, it waits as long as logging in and any queue take, and throws MachineError if that fails.
Survey survey_devices(const std::vector<Backend>& backends = {all_backends.begin(), all_backends.end()},
                      const std::shared_ptr<RemoteHost>& remote = {});

// A card of its own before one inside the processor, which ROCm often lists first; then by backend and size.
bool is_better(const Device& a, const Device& b);

}  // namespace hiplab::lab
