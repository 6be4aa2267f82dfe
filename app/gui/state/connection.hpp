// The window's link to another machine: making it, handing its devices to the workbench, and mending it when it
// drops.
#pragma once

#include "gui/state/workbench.hpp"
#include "lab/remote/remote_host.hpp"

namespace hiplab::gui {

class Connection {
public:
    enum class State : std::uint8_t {
        None,
        Seeking,    // Logging in, queueing or looking for devices. This machine's serve meanwhile.
        Connected,  // Even while its allocation is given back, since the next launch takes another.
        Broken,
    };

    Connection(Workbench& bench, std::optional<double> idle_seconds, std::function<void()> wake)
        : bench_(bench), idle_seconds_(idle_seconds), wake_(std::move(wake)) {}
    ~Connection() { hang_up(); }

    // In place of any other. `device` is the id of the one to use there, or empty for the best.
    void connect(const lab::Route& route, const std::string& device = {});
    void disconnect();
    // Without waiting for the next try.
    void retry();
    void answer(const std::string& text);
    // Returns whether anything has changed.
    bool update();

    State state() const { return state_; }
    // Only unless the state is None.
    const lab::Route& route() const { return remote_->route(); }
    const lab::RemoteHost::Status& status() const { return status_; }
    // Why it broke, until it is mended.
    const std::string& trouble() const { return trouble_; }
    std::optional<double> seconds_to_retry() const;
    // Whether ssh has a new question in a login that the user began. In any other, a dialog that opened by
    // itself would take what they are typing for a password.
    bool take_expected_question() { return std::exchange(has_expected_question_, false); }

private:
    void seek();
    void arrive(const lab::Survey& survey);
    void break_off(const std::string& reason, bool may_pass);
    void hang_up();

    Workbench& bench_;
    std::optional<double> idle_seconds_;
    std::function<void()> wake_;
    State state_ = State::None;
    std::shared_ptr<lab::RemoteHost> remote_;
    lab::RemoteHost::Status status_;
    std::string trouble_;
    std::optional<std::string> wanted_;  // The id of the device to move to, if any.
    bool has_worked_ = false, is_expected_ = false, has_expected_question_ = false;
    std::optional<double> pause_;
    Stopwatch paused_;
    int failures_ = 0;
    lab::Worker worker_{wake_};
};

}  // namespace hiplab::gui
