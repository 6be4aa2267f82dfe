// What the learner has set and what came of it. Panels read this and call it; it knows nothing of ImGui.
#pragma once

#include "gui/state/history.hpp"
#include "gui/state/insights.hpp"
#include "gui/state/pictures.hpp"
#include "lab/launcher.hpp"

namespace hiplab::gui {

bool is_kernel_file(const std::filesystem::path& file);

class Bench {
public:
    // `wake` may be called from any thread, and asks for `update` to be called.
    Bench(Startup& startup, const std::function<void()>& wake);
    // Until this is called, nothing is launched.
    void connect(lab::Survey survey, const std::string& device);

    // Takes in results and pictures. Returns whether there is anything new to draw. While a control is being
    // dragged, the launches on the way are kept out of the history.
    bool update(bool dragging);

    const course::Course& course() const { return course_; }
    const std::vector<lab::Device>& devices() const { return devices_; }
    const lab::Request& request() const { return desk().request; }
    const lab::Plan& plan() const { return plan_; }
    // The lesson's, and then the learner's own file if there is one.
    std::vector<std::shared_ptr<const course::Variant>> variants() const;
    const History& history() const { return desk().history; }
    const Pictures& pictures() const { return pictures_; }
    // The last launch of this lesson, or null.
    const lab::Result* result() const { return desk().shown ? &*desk().shown : nullptr; }
    // The launch whose verdict is shown: while a video plays, it may be an earlier frame's.
    const lab::Result* judged() const;
    // The controls have moved since that launch, and no other is on its way.
    bool is_stale() const { return stale_; }
    Insights& insights() { return insights_; }
    // The profiles that estimates can be made for.
    const std::vector<std::shared_ptr<const estimate::Gpu>>& gpus() const { return gpus_; }
    lab::Launcher::Activity activity() const {
        return launcher_ ? launcher_->activity() : lab::Launcher::Activity{};
    }

    void choose_lesson(const std::shared_ptr<const course::Lesson>& lesson);
    // Changes the controls, and launches if `live` is on.
    void set(lab::Request request);
    // Goes back to the settings of an earlier launch.
    void restore(const lab::Request& past);
    // Also reads the learner's own kernel file again.
    void launch();

    void cancel();

    void open_source(Source source);
    // A picture, a video or a kernel, going by its name.
    void open_file(const std::filesystem::path& file);
    void set_paused(bool paused);
    void save_output(const std::filesystem::path& file);

    bool live = true;
    struct Notice {
        std::string text;
        bool is_error = false;
    };
    Notice notice;

private:
    // What is kept of each lesson while the learner is at another.
    struct Desk {
        lab::Request request;
        std::shared_ptr<const course::Variant> own_kernel;
        std::optional<lab::Result> shown;
        History history;
    };

    Desk& desk() { return desks_.at(lesson_); }
    const Desk& desk() const { return desks_.at(lesson_); }
    void submit();
    void accept(lab::Result result);
    void accept(Pictures::Arrival arrival);
    void attach_estimate();
    void open_kernel(const std::filesystem::path& file);
    // Turns an exception into a notice.
    void attempt(const std::function<void()>& action);

    course::Course course_;
    std::function<void()> wake_;
    std::vector<lab::Device> devices_;
    std::map<std::string, Desk> desks_;
    std::string lesson_;
    lab::Plan plan_;
    Pictures pictures_;
    bool keep_size_;
    bool stale_ = false;
    bool fell_back_ = false;

    lab::Request launched_;  // A video's frames use these settings.
    std::uint64_t launched_ticket_ = 0;
    std::optional<lab::Result> unrecorded_, judged_frame_;
    std::vector<std::shared_ptr<const estimate::Gpu>> gpus_;
    Insights insights_;
    std::optional<lab::Launcher> launcher_;
};

}  // namespace hiplab::gui
