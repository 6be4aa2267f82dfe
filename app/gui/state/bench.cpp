#include "gui/state/bench.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "lab/export.hpp"

namespace hiplab::gui {
namespace {

// Trying again with every frame would only hang or fail again.
bool stops_video(const lab::Result& result) {
    if (result.trouble) return result.trouble->cause != lab::Trouble::Cause::Cancelled;
    return !result.findings.empty() && result.findings.front().kind != protocol::FindingKind::InvalidLaunch;
}

}  // namespace

bool is_kernel_file(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    return extension == ".hip" || extension == ".cu" || extension == ".cpp";
}

Bench::Bench(Startup& startup, const std::function<void()>& wake)
    : course_(startup.course),
      wake_(wake),
      lesson_(startup.request.lesson->id),
      pictures_(startup.source.kind == Source::Kind::Still ? startup.source
                                                           : Source{.path = startup.request.lesson->picture},
                wake),
      keep_size_(startup.size_is_chosen && startup.source.kind != Source::Kind::Still),
      insights_(wake) {
    Desk& first = desks_[lesson_] = {std::move(startup.request)};
    first.request.options.previews = true;
    if (std::ranges::count(first.request.lesson->variants, first.request.variant) == 0)
        first.own_kernel = first.request.variant;
    plan_ = lab::make_plan(first.request);
    gpus_ = {first.request.gpu};
    for (const estimate::Gpu& gpu : estimate::shipped_gpus()) {
        if (gpu.label() != gpus_.front()->label()) gpus_.push_back(std::make_shared<estimate::Gpu>(gpu));
    }
    if (startup.source.kind != Source::Kind::Still) pictures_.open(startup.source);
}

void Bench::connect(lab::Survey survey, const std::string& device) {
    desk().request.device = survey.choose(device);
    devices_ = survey.devices;
    launcher_.emplace(std::move(survey), wake_);
    if (!pictures_.is_opening()) submit();
}

std::vector<std::shared_ptr<const course::Variant>> Bench::variants() const {
    std::vector<std::shared_ptr<const course::Variant>> all = request().lesson->variants;
    if (desk().own_kernel) all.push_back(desk().own_kernel);
    return all;
}

const lab::Result* Bench::judged() const {
    const lab::Result* shown = result();
    return shown != nullptr && shown->awaits_verdict && judged_frame_ ? &*judged_frame_ : shown;
}

bool Bench::update(bool dragging) {
    if (!launcher_) return false;
    // Read first: once it is idle, every result is there to take.
    const bool idle = !launcher_->activity().running;
    std::vector<lab::Result> results = launcher_->take_results();
    bool changed = !results.empty();
    for (lab::Result& result : results) accept(std::move(result));
    if (unrecorded_ && !dragging) {
        desks_.at(unrecorded_->request.lesson->id).history.add(*unrecorded_);
        unrecorded_.reset();
        changed = true;
    }
    changed |= insights_.update();
    if (changed) attach_estimate();
    try {
        const bool wants_frame = idle && !insights_.is_sweeping() && request().lesson->takes_picture();
        if (std::optional<Pictures::Arrival> arrival = pictures_.take(wants_frame, launched_.size))
            accept(std::move(*arrival));
    } catch (const std::exception& error) {
        notice = {error.what(), true};
        // With nothing on screen yet, the lesson's own picture stands in.
        const course::Lesson& lesson = *request().lesson;
        if (request().picture.pixels.empty() && lesson.takes_picture() && !std::exchange(fell_back_, true)) {
            pictures_.open({Source::Kind::Still, lesson.picture});
        } else if (result() == nullptr) {
            submit();
        }
        changed = true;
    }
    return changed;
}

void Bench::accept(lab::Result result) {
    Desk& owner = desks_.at(result.request.lesson->id);
    owner.history.update(result);

    const bool cancelled = result.trouble && result.trouble->cause == lab::Trouble::Cause::Cancelled;
    if (cancelled && result.ticket < launched_ticket_) return;
    const bool is_new = !owner.shown || result.ticket > owner.shown->ticket;
    if (result.ticket == launched_ticket_ && !cancelled && (is_new || unrecorded_)) unrecorded_ = result;
    if (pictures_.is_playing() && result.ticket >= launched_ticket_ && result.request.lesson->takes_picture()) {
        if (is_new && !result.outputs.empty()) pictures_.count_shown_frame();
        if (result.verdict) judged_frame_ = result;
        if (stops_video(result)) pictures_.set_paused(true);
    }
    if (is_new || result.ticket == owner.shown->ticket) owner.shown = std::move(result);
}

void Bench::accept(Pictures::Arrival arrival) {
    if (!request().lesson->takes_picture()) return;
    lab::Request& controls = desk().request;
    if (!arrival.is_first) {
        launched_.picture = controls.picture = std::move(arrival.picture);
        launched_.options.repeat = false;
        launcher_.value().submit(launched_);
        return;
    }
    const course::Size chosen = controls.size;
    controls.choose_picture(std::move(arrival.picture));
    if (std::exchange(keep_size_, false)) controls.size = chosen;
    // A grid that was set for one picture says nothing about the next.
    if (result() != nullptr && controls.size != chosen) controls.grid.reset();
    plan_ = lab::make_plan(controls);
    submit();
}

void Bench::submit() {
    if (!launcher_ || (request().lesson->takes_picture() && request().picture.pixels.empty())) return;
    stale_ = false;

    judged_frame_.reset();
    unrecorded_.reset();
    launched_ = request();
    launched_ticket_ = launcher_->submit(launched_);
    insights_.follow(launched_);
}

void Bench::choose_lesson(const std::shared_ptr<const course::Lesson>& lesson) {
    const lab::Request last = request();
    lesson_ = lesson->id;
    desks_.try_emplace(lesson_, Desk{lab::default_request(lesson)});
    lab::Request& controls = desk().request;
    controls.device = last.device;
    controls.gpu = last.gpu;
    controls.options = last.options;
    controls.timeout_seconds = last.timeout_seconds;
    plan_ = lab::make_plan(controls);
    if (lesson->takes_picture() && controls.picture.pixels.empty())
        pictures_.open({Source::Kind::Still, lesson->picture});
    if (!lesson->takes_picture()) pictures_.set_paused(true);
    notice = {};
    submit();
}

void Bench::set(lab::Request request) {
    desk().request = std::move(request);
    plan_ = lab::make_plan(desk().request);
    stale_ = true;
    if (live) submit();
}

void Bench::restore(const lab::Request& past) {
    lab::Request controls = past;
    controls.picture = request().picture;
    controls.options = request().options;
    if (desk().own_kernel && past.variant->file == desk().own_kernel->file)
        controls.variant = desk().own_kernel;
    set(std::move(controls));
}

void Bench::launch() {
    if (request().variant != desk().own_kernel) return submit();
    attempt([&] { open_kernel(desk().own_kernel->file); });
}

void Bench::attach_estimate() {
    const lab::Result* estimated = insights_.estimated();
    if (estimated == nullptr || estimated->request.lesson != request().lesson) return;
    if (desk().shown) desk().shown->estimate = estimated->estimate;
    if (judged_frame_) judged_frame_->estimate = estimated->estimate;
    if (!insights_.is_estimating()) desk().history.set_estimate(launched_ticket_, estimated->estimate);
}

void Bench::cancel() {
    pictures_.set_paused(true);
    stale_ = true;
    if (launcher_) launcher_->cancel();
    insights_.cancel();
}

void Bench::open_source(Source source) {
    const auto with_picture = std::ranges::find_if(course_.lessons, &course::Lesson::takes_picture);
    if (!request().lesson->takes_picture() && with_picture != course_.lessons.end())
        choose_lesson(*with_picture);
    notice = {};
    pictures_.open(std::move(source));
}

void Bench::open_kernel(const std::filesystem::path& file) {
    desk().own_kernel = request().lesson->variant_from_file(file);
    desk().request.choose_variant(desk().own_kernel);
    plan_ = lab::make_plan(request());
    notice = {};
    submit();
}

void Bench::open_file(const std::filesystem::path& file) {
    if (is_kernel_file(file)) return attempt([&] { open_kernel(file); });
    open_source({media::has_video_extension(file) ? Source::Kind::Video : Source::Kind::Still, file});
}

void Bench::set_paused(bool paused) {
    pictures_.set_paused(paused);
    // Frames are timed only once, so the one that stays on screen is launched again with care.
    if (!stale_) submit();
}

void Bench::save_output(const std::filesystem::path& file) {
    attempt([&] {
        if (result() == nullptr || result()->outputs.empty()) throw InputError("there is no output to save.");
        lab::save_png(result()->outputs.front(), file);
        notice = {"Saved " + file.string()};
    });
}

void Bench::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        notice = {error.what(), true};
    }
}

}  // namespace hiplab::gui
