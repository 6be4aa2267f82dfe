#include "gui/state/launching/devices.hpp"

#include <algorithm>

namespace hiplab::gui {
namespace {

lab::Request moved_to(const lab::Device& device, lab::Request request) {
    request.device = device;
    if (!device.is_gpu()) return request;
    // The check and the counts must see the kernel as this GPU runs it.
    request.options.wavefront = device.info.wavefront;
    request.options.shuffle.reset();
    return request;
}

}  // namespace

Devices::Devices(Controls& controls, Launches& launches)
    : controls_(controls), launches_(launches), gpus_{controls.request().gpu} {
    for (const estimate::Gpu& gpu : estimate::shipped_gpus()) {
        if (gpu.label() != gpus_.front()->label()) gpus_.push_back(std::make_shared<estimate::Gpu>(gpu));
    }
}

lab::Device Devices::engine() const {
    const auto found = std::ranges::find_if(devices_, &lab::Device::is_own_engine);
    return found != devices_.end() ? *found : lab::Device();
}

void Devices::add_local(const lab::Survey& survey, const std::string& id) {
    lab::Request request = take_back();
    request.device = survey.choose(id);
    if (request.device.is_gpu())
        request.options.wavefront = std::max(request.options.wavefront, request.device.info.wavefront);
    controls_.set(std::move(request));
    devices_ = survey.devices;
}

bool Devices::set_remote(const std::vector<lab::Device>& remote, const std::optional<lab::Device>& wanted) {
    std::erase_if(devices_, [](const lab::Device& device) { return device.remote != nullptr; });
    devices_.insert(devices_.begin(), remote.begin(), remote.end());
    if (!wanted && !chosen().remote) return false;
    const lab::Device next = wanted.value_or(engine());
    const lab::Request& request = controls_.request();
    // A step that needs the engine stays on it.
    const bool is_diverted = chosen() != request.device || (own_ && next.is_gpu() && request.options.shuffle);
    if (own_) own_->device = next;
    if (!is_diverted) controls_.set(moved_to(next, request));
    return !is_diverted;
}

void Devices::choose(const lab::Device& device) {
    own_.reset();
    launches_.set(moved_to(device, controls_.request()));
}

void Devices::lend() {
    if (!own_) own_ = {controls_.request().device, controls_.request().options};
}

lab::Request Devices::take_back() {
    lab::Request request = controls_.request();
    if (const std::optional<Conditions> own = std::exchange(own_, std::nullopt))
        std::tie(request.device, request.options) = std::tie(own->device, own->options);
    return request;
}

}  // namespace hiplab::gui
