// What each lesson's launches have come to, and which of it is on screen.
#pragma once

#include "gui/state/launching/history.hpp"
#include "gui/state/launching/launches.hpp"

namespace hiplab::gui {

class Results {
public:
    Results(const Controls& controls, const Launches& launches) : controls_(controls), launches_(launches) {}

    // The last launch of the open lesson, with the checker's findings among its own, or null.
    const lab::Result* latest() const;
    // The launch whose buffers are shown: the last good one, while the text does not compile or is held back.
    const lab::Result* pictured() const;
    // The launch whose verdict is shown: while a video plays, it may be an earlier frame's.
    const lab::Result* judged() const;
    const History& history() const { return open().history; }

    // Whether no later launch of its lesson has been taken in, nor this one before.
    bool is_new(const lab::Result& result) const;
    void accept(lab::Result result, bool is_frame);
    // Puts the launch into the history. Returns whether there was one to put.
    bool record();
    // Adds the estimate and the check's findings, as they come.
    void attach(const Insights& insights);
    void forget(const std::string& lesson) { lessons_.erase(lesson); }

private:
    struct OfLesson {
        std::optional<lab::Result> shown, last_good;
        History history;
    };
    // What matters only until the controls are launched again.
    struct OfLaunch {
        std::size_t number = 0;
        std::optional<lab::Result> unrecorded, judged_frame;
    };

    OfLesson& open() const { return lessons_[controls_.request().lesson->id]; }
    OfLaunch& of_launch() const;

    const Controls& controls_;
    const Launches& launches_;
    mutable std::map<std::string, OfLesson> lessons_;
    mutable OfLaunch of_launch_;
};

}  // namespace hiplab::gui
