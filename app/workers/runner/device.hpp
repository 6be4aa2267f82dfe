// HIP's handles with owners, and its errors as exceptions.
#pragma once

#include <memory>

#include "base/errors.hpp"
#include "protocol/messages.hpp"
#include "workers/runner/hip.hpp"

namespace hiplab::runner {

struct DeviceError : MachineError {
    DeviceError(hipError_t error, const std::string& call);
    hipError_t code;
};

void check(hipError_t error, const char* call);

protocol::Hello find_devices();

// Makes the device the current one.
hipDeviceProp_t open_device(std::uint32_t ordinal);

template <auto Release>
struct Releaser {
    // Nothing can be done about a failure here, and after a fault every release fails.
    void operator()(auto* handle) const { static_cast<void>(Release(handle)); }
};

using DeviceMemory = std::unique_ptr<void, Releaser<hipFree>>;
DeviceMemory allocate(std::size_t bytes);

// Times work on the device with a pair of events.
class EventTimer {
public:
    EventTimer();

    double milliseconds(const auto& work) {
        check(hipEventRecord(start_.get(), nullptr), "hipEventRecord");
        work();
        return finish();
    }

private:
    using Event = std::unique_ptr<std::remove_pointer_t<hipEvent_t>, Releaser<hipEventDestroy>>;
    double finish();

    Event start_, stop_;
};

}  // namespace hiplab::runner
