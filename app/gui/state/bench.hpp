// What the learner has set and what came of it. Panels read this and call it; it knows nothing of ImGui.
#pragma once

#include "gui/state/animator.hpp"
#include "gui/state/editing/kernels.hpp"
#include "gui/state/frame_rate.hpp"
#include "gui/state/history.hpp"
#include "gui/state/insights.hpp"
#include "gui/state/pictures.hpp"
#include "gui/state/program.hpp"
#include "lab/launch/launcher.hpp"

namespace hiplab::gui {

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
    std::vector<Kernels::Variant> variants() const { return desk().kernels.variants(request().variant); }
    // The chosen variant's text. Null for a library.
    Document* document() const { return desk().kernels.document_of(request().variant); }
    Documents& documents() { return documents_; }
    Program& program() { return program_; }
    const History& history() const { return desk().history; }
    const Pictures& pictures() const { return pictures_; }
    // Why the last source that failed did so.
    const std::string& source_failure() const { return source_failure_; }
    // The last launch of this lesson, with the checker's findings among its own, or null.
    const lab::Result* result() const;
    // The launch whose buffers are shown: the last good one, while the text does not compile or is held back.
    const lab::Result* pictured() const;
    // The launch whose verdict is shown: while a video plays, it may be an earlier frame's.
    const lab::Result* judged() const;
    // The controls have moved since that launch, and no other is on its way.
    bool is_stale() const { return stale_; }
    const Checker& checker() const { return checker_; }
    // Whether the learner's code is being kept from a GPU: until it is checked, or because of the check.
    enum class Gate : std::uint8_t { Open, Waiting, Closed };
    Gate gate() const { return gate_; }
    Insights& insights() { return insights_; }
    // The profiles that estimates can be made for.
    const std::vector<std::shared_ptr<const estimate::Gpu>>& gpus() const { return gpus_; }
    lab::Launcher::Activity activity() const {
        return launcher_ ? launcher_->activity() : lab::Launcher::Activity{};
    }

    void choose_lesson(const std::shared_ptr<const course::Lesson>& lesson);
    void choose_device(const lab::Device& device);
    // Lists another machine's devices, in place of any that were, and moves to `chosen` if it is given. From
    // one that is no longer listed, launches move to the CPU engine.
    void offer(const std::vector<lab::Device>& remote, const std::optional<lab::Device>& chosen = {});
    // Changes the controls, and launches if `live` is on.
    void set(lab::Request request);
    // Sets the controls as a step or a teacher's line says, and launches. Until the variant, the size or the
    // grid changes, a check `at_own_size` takes the place of the small one. Returns false, with a notice, if it
    // cannot.
    bool apply(const course::Settings& settings, bool at_own_size = false);
    // That launch, once, when it is over. One that never ran has a trouble.
    std::optional<lab::Result> take_applied();
    bool checks_own_size() const;
    // The learner's, from which settings may have moved the launch to the CPU engine.
    const lab::Device& chosen_device() const {
        return before_applying_ ? before_applying_->device : request().device;
    }
    // Those that would set another window's controls as these are.
    course::Settings settings() const;
    // With some lessons read anew. Their controls stay as they are, as far as they still make sense.
    void set_course(course::Course course);
    // Goes back to the settings of an earlier launch.
    void restore(const lab::Request& past);
    void launch();
    // Sends the kernel to the GPU whatever the check says, until its text changes.
    void overrule();
    bool checks() const { return checks_; }
    void set_checks(bool checks);
    void cancel();
    // Leaves the lessons for a whole program, and returns whether it could be read. `launch` then runs it, and
    // `choose_lesson` comes back.
    bool open_program(const std::filesystem::path& file);
    void show_program();
    bool shows_program() const { return shows_program_; }

    void open_source(Source source);
    // A picture, a video or a kernel, going by its name.
    void open_file(const std::filesystem::path& file);
    // Frame after frame can go through the kernel: a video's, or else those of the lesson's animation.
    bool is_moving() const { return has_video() || is_animated(); }
    bool is_animated() const { return !has_video() && lab::is_animated(request()); }
    bool is_playing() const { return has_video() ? pictures_.is_playing() : animator_.is_playing; }
    void set_paused(bool paused);
    const FrameRate& frame_rate() const { return frame_rate_; }
    const Animator& animator() const { return animator_; }
    void restart_animation();
    // At this cell of one of the animation's buffers. That sets it going.
    void paint(const protocol::Preview& preview, std::size_t cell, bool starts_stroke);
    void save_output(const std::filesystem::path& file);

    bool live = true;
    bool guards_gpu = true;  // The learner's code is checked before a GPU gets it.
    Notice notice;

private:
    // What is kept of each lesson while the learner is at another.
    struct Desk {
        lab::Request request;
        Kernels kernels;
        std::optional<lab::Result> shown, last_good;
        std::optional<lab::Result> held;  // Stands for a launch that the check kept from the GPU.
        History history;
        Source source;  // Of the request's picture, as the learner left it.
    };

    Desk& desk() { return desks_.at(lesson_); }
    const Desk& desk() const { return desks_.at(lesson_); }
    void make_desk(lab::Request request);
    // Returns whether the chosen variant has changed.
    bool take_edits(bool waits_for_pause);
    void submit();
    static void use_device(const lab::Device& device, lab::Request& controls);
    static bool is_cut_off(const lab::Result& result);
    void pass_gate();
    void start(const lab::Request& request);
    void attach_check();
    void accept(lab::Result result);
    void accept(Pictures::Arrival arrival);
    void attach_estimate();
    bool has_video() const { return request().lesson->takes_picture() && pictures_.is_moving(); }
    void open_picture(Source source) { pictures_.open(std::move(source), request().lesson->takes_colours()); }
    void return_to_source();
    void open_kernel(const std::filesystem::path& file);

    course::Course course_;
    std::function<void()> wake_;
    Documents documents_;
    Program program_;
    bool shows_program_ = false;
    std::vector<lab::Device> devices_;
    std::map<std::string, Desk> desks_;
    std::string lesson_;
    lab::Plan plan_;
    Pictures pictures_;
    Animator animator_;
    FrameRate frame_rate_;
    std::string source_failure_;
    bool keep_size_;
    bool stale_ = false;
    bool fell_back_ = false;
    bool paused_by_fault_ = false;

    struct Conditions {
        lab::Device device;
        protocol::LaunchOptions options;
    };
    std::optional<Conditions> before_applying_;  // Another lesson gets these back.
    std::optional<course::Settings> unapplied_;  // Until the devices are known.
    std::optional<lab::Request> checked_as_it_is_;
    std::optional<lab::Result> applied_;

    bool checks_ = true;
    Gate gate_ = Gate::Open;
    lab::Request at_gate_;
    Kernels::Variant overruled_;
    Checker checker_;

    lab::Request launched_;  // A video's frames use these settings.
    std::uint64_t launched_ticket_ = 0;
    std::optional<lab::Result> unrecorded_, judged_frame_;
    std::vector<std::shared_ptr<const estimate::Gpu>> gpus_;
    Insights insights_;
    std::optional<lab::Launcher> launcher_;
};

}  // namespace hiplab::gui
