// The devices and the GPU profiles to choose from. A step may borrow the CPU engine, and the learner's own
// choice is kept meanwhile.
#pragma once

#include "gui/state/launching/launches.hpp"

namespace hiplab::gui {

class Devices {
public:
    Devices(Controls& controls, Launches& launches);

    // Empty until this machine's are known.
    const std::vector<lab::Device>& all() const { return devices_; }
    // The profiles that estimates can be made for.
    const std::vector<std::shared_ptr<const estimate::Gpu>>& gpus() const { return gpus_; }
    // The learner's, from which a step may have moved the launch to the CPU engine.
    const lab::Device& chosen() const { return own_ ? own_->device : controls_.request().device; }
    lab::Device engine() const;

    // Takes this machine's, and moves to the one with this id, or else the best.
    void add_local(const lab::Survey& survey, const std::string& id);
    // Lists another machine's, in place of any that were, and moves to `wanted` if it is given. From one that
    // is no longer listed, launches move to the CPU engine. Returns whether the controls have moved.
    bool set_remote(const std::vector<lab::Device>& remote, const std::optional<lab::Device>& wanted);
    void choose(const lab::Device& device);

    // Notes the learner's device and options, before a step changes them.
    void lend();
    // The controls, with those given back.
    lab::Request take_back();

private:
    struct Conditions {
        lab::Device device;
        protocol::LaunchOptions options;
    };

    Controls& controls_;
    Launches& launches_;
    std::vector<lab::Device> devices_;
    std::vector<std::shared_ptr<const estimate::Gpu>> gpus_;
    std::optional<Conditions> own_;
};

}  // namespace hiplab::gui
