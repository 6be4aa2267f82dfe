// The bench's part in using another machine: its devices come and go.
#include <algorithm>

#include "gui/state/bench.hpp"
#include "lab/remote/remote_host.hpp"

namespace hiplab::gui {

void Bench::offer(const std::vector<lab::Device>& remote, const std::optional<lab::Device>& chosen) {
    std::erase_if(devices_, [](const lab::Device& device) { return device.remote != nullptr; });
    const auto engine = std::ranges::find_if(devices_, &lab::Device::is_own_engine);
    const lab::Device next = chosen.value_or(engine != devices_.end() ? *engine : lab::Device());
    devices_.insert(devices_.begin(), remote.begin(), remote.end());
    if (!chosen && !chosen_device().remote) return;

    lab::Request& controls = desk().request;
    // A step that needs the engine stays on it.
    const bool is_diverted =
        chosen_device() != controls.device || (before_applying_ && next.is_gpu() && controls.options.shuffle);
    if (before_applying_) before_applying_->device = next;
    if (is_diverted) return;
    use_device(next, controls);
    // The launch that was on its way is made again, whether or not Live is on.
    if (applied_ && applied_->awaits_verdict) applied_->ticket = 0;
    if (!stale_ && !pictures_.is_opening()) submit();
}

bool Bench::is_cut_off(const lab::Result& result) {
    const std::shared_ptr<lab::RemoteHost>& remote = result.request.device.remote;
    return result.trouble && remote && remote->status().state == lab::RemoteHost::State::Lost;
}

}  // namespace hiplab::gui
