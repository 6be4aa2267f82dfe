// Keeps the learner's progress in step with its file, which another window may be writing too.
#pragma once

#include "base/os/file_watch.hpp"
#include "course/saved/progress.hpp"
#include "gui/state/notice.hpp"

namespace hiplab::gui {

class Records {
public:
    Records(course::Progress& its_progress, Notice& notice, const std::function<void()>& wake);

    // Takes in what another window has saved. Returns whether there is anything new to draw.
    bool update();
    // Returns whether all is saved. A failure is told in the notice, once, and the next call tries again.
    bool save();
    // Why the last save failed, until one succeeds.
    const std::string& failure() const { return failure_; }

    course::Progress& progress;

private:
    bool sync();

    Notice& notice_;
    FileWatch watch_;
    std::string failure_;
};

}  // namespace hiplab::gui
