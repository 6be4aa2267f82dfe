#include "gui/state/bench.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "lab/report/png.hpp"

namespace hiplab::gui {
namespace {

// Trying again with every frame would only hang or fail again.
bool stops_video(const lab::Result& result) {
    if (result.trouble) return result.trouble->cause != lab::Trouble::Cause::Cancelled;
    return !result.findings.empty() && result.findings.front().kind != protocol::FindingKind::InvalidLaunch;
}

bool is_learners(const lab::Request& request) {
    return std::ranges::count(request.lesson->variants, request.variant) == 0;
}

bool may_harm(const lab::Request& request) {
    return is_learners(request) || (request.variant->flaw && request.variant->flaw->finding);
}

}  // namespace

Bench::Bench(Startup& startup, const std::function<void()>& wake)
    : course_(startup.course),
      wake_(wake),
      documents_(startup.user_folder, notice, wake),
      program_(documents_, notice, wake),
      lesson_(startup.request.lesson->id),
      pictures_(startup.source.kind == Source::Kind::Still ? startup.source
                                                           : Source{.path = startup.request.lesson->picture},
                wake),
      keep_size_(startup.size_is_chosen && startup.source.kind != Source::Kind::Still),
      checker_(wake),
      insights_(wake) {
    startup.request.options.previews = true;
    make_desk(std::move(startup.request));
    plan_ = lab::make_plan(request());
    gpus_ = {request().gpu};
    for (const estimate::Gpu& gpu : estimate::shipped_gpus()) {
        if (gpu.label() != gpus_.front()->label()) gpus_.push_back(std::make_shared<estimate::Gpu>(gpu));
    }
    if (startup.source.kind != Source::Kind::Still) open_picture(startup.source);
    program_.options.wavefront = request().options.wavefront;
    program_.options.shuffle = request().options.shuffle;
    if (startup.timeout_is_chosen) program_.timeout_seconds = request().timeout_seconds;
    if (startup.program.empty() || !open_program(startup.program.front())) return;
    for (const std::filesystem::path& file : startup.program) program_.add(file);
    launch();
}

void Bench::make_desk(lab::Request request) {
    Kernels kernels(documents_, *request.lesson);
    request.variant = kernels.has(request.variant) ? kernels.latest(request.variant)
                                                   : kernels.open_own(documents_, request.variant);
    desks_.emplace(lesson_, Desk{std::move(request), std::move(kernels)});
}

void Bench::connect(lab::Survey survey, const std::string& device) {
    lab::Request& controls = desk().request;
    if (before_applying_) controls.options = std::exchange(before_applying_, std::nullopt)->options;
    controls.device = survey.choose(device);
    if (controls.device.is_gpu())
        controls.options.wavefront = std::max(controls.options.wavefront, controls.device.info.wavefront);
    devices_ = survey.devices;
    launcher_.emplace(std::move(survey), wake_, Priority::Launch);
    if (unapplied_) return void(apply(std::exchange(unapplied_, std::nullopt).value()));
    if (!pictures_.is_opening()) submit();
}

const lab::Result* Bench::result() const {
    return desk().held ? &*desk().held : desk().shown ? &*desk().shown : nullptr;
}

const lab::Result* Bench::pictured() const {
    const lab::Result* shown = result();
    const bool is_unbuilt = shown != nullptr && !shown->findings.empty() &&
                            shown->findings.front().kind == protocol::FindingKind::CompileError;
    return (is_unbuilt || desk().held) && desk().last_good ? &*desk().last_good : shown;
}

const lab::Result* Bench::judged() const {
    const lab::Result* shown = result();
    return shown != nullptr && shown->awaits_verdict && judged_frame_ ? &*judged_frame_ : shown;
}

bool Bench::update(bool dragging) {
    bool changed = documents_.update();
    changed |= program_.update();
    if (!launcher_) return changed;
    if (take_edits(true)) {
        set(request());
        changed = true;
    }
    changed |= checker_.update();
    if (gate_ == Gate::Waiting) pass_gate();
    // Read first: once it is idle, every result is there to take.
    const lab::Launcher::Activity activity = launcher_->activity();
    const bool idle = !activity.running;
    std::vector<lab::Result> results = launcher_->take_results();
    changed |= !results.empty();
    for (lab::Result& result : results) accept(std::move(result));
    if (applied_ && idle && !activity.checking && gate_ != Gate::Waiting &&
        std::exchange(applied_->awaits_verdict, false))
        applied_->trouble = {lab::Trouble::Cause::Cancelled, gate_ == Gate::Closed
                                                                 ? "the check has kept your kernel from the GPU"
                                                                 : "the launch was cancelled"};
    if (unrecorded_ && !dragging) {
        desks_.at(unrecorded_->request.lesson->id).history.add(*unrecorded_);
        unrecorded_.reset();
        changed = true;
    }
    changed |= insights_.update();
    if (changed && gate_ == Gate::Open) {
        attach_estimate();
        attach_check();
    }
    const bool wants_frame = idle && gate_ == Gate::Open && launched_.lesson == request().lesson &&
                             !shows_program_ && !insights_.is_sweeping();
    if (wants_frame && animator_.is_playing && animator_.seconds_to_spare() == 0 &&
        lab::is_animated(launched_)) {
        animator_.advance(launched_);
        launcher_->submit(launched_);
    }
    try {
        if (std::optional<Pictures::Arrival> arrival =
                pictures_.take(wants_frame && has_video(), launched_.size))
            accept(std::move(*arrival));
    } catch (const std::exception& error) {
        notice = {source_failure_ = error.what(), true};
        // With nothing on screen yet, the lesson's own picture stands in.
        const course::Lesson& lesson = *request().lesson;
        if (request().picture.pixels.empty() && lesson.takes_picture() && !std::exchange(fell_back_, true)) {
            open_picture({Source::Kind::Still, lesson.picture});
        } else if (result() == nullptr) {
            submit();
        }
        changed = true;
    }
    return changed;
}

void Bench::accept(lab::Result result) {
    Desk& owner = desks_.at(result.request.lesson->id);
    if (result.request.lesson != owner.request.lesson) return;  // It has been reloaded since.
    if (is_cut_off(result)) return;
    if (applied_ && result.ticket == applied_->ticket) applied_ = result;
    owner.history.update(result);

    const bool cancelled = result.trouble && result.trouble->cause == lab::Trouble::Cause::Cancelled;
    if (cancelled && result.ticket < launched_ticket_) return;
    const bool is_new = !owner.shown || result.ticket > owner.shown->ticket;
    const bool is_as_set = result.ticket == launched_ticket_ && result.request.size == launched_.size;
    if (is_as_set && !cancelled && (is_new || unrecorded_)) unrecorded_ = result;
    if (is_playing() && result.ticket >= launched_ticket_ && &owner == &desk()) {
        if (is_new && !result.outputs.empty()) frame_rate_.count();
        if (result.verdict) judged_frame_ = result;
        paused_by_fault_ = has_video() && stops_video(result);
        if (paused_by_fault_) pictures_.set_paused(true);
        if (result.outputs.empty() && !cancelled) animator_.rewind();
    }
    if (!is_new && result.ticket != owner.shown->ticket) return;
    if (!result.outputs.empty()) owner.last_good = result;
    owner.shown = std::move(result);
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
    frame_rate_.clear();
    animator_.rewind();
    const course::Size chosen = controls.size;
    controls.choose_picture(std::move(arrival.picture));
    if (std::exchange(keep_size_, false)) controls.size = chosen;
    // A grid that was set for one picture says nothing about the next.
    if (result() != nullptr && controls.size != chosen) controls.grid.reset();
    plan_ = lab::make_plan(controls);
    submit();
}

bool Bench::take_edits(bool waits_for_pause) {
    desk().kernels.take_edits(waits_for_pause);
    const Kernels::Variant latest = desk().kernels.latest(request().variant);
    return std::exchange(desk().request.variant, latest) != latest;
}

void Bench::submit() {
    if (!launcher_ || shows_program_ || (request().lesson->takes_picture() && request().picture.pixels.empty()))
        return;
    stale_ = false;
    judged_frame_.reset();
    unrecorded_.reset();
    take_edits(false);

    // A GPU may be driving the desktop too, and a kernel that hangs or faults can take that with it.
    const bool is_guarded = guards_gpu && request().device.is_gpu() && may_harm(request());
    checks_ || is_guarded ? checker_.follow(request(), checks_own_size()) : checker_.forget();
    if (!is_guarded || request().variant == overruled_) return start(request());
    gate_ = Gate::Waiting;
    at_gate_ = request();
    pass_gate();
    if (gate_ == Gate::Open) return;
    // The views still look inside it, and a sweep must estimate rather than reach the GPU.
    lab::Request on_cpu = at_gate_;
    on_cpu.device = {};
    insights_.follow(on_cpu);
}

void Bench::pass_gate() {
    const Check* check = checker_.answer().get();
    if (check == nullptr) return;
    if (check->is_clean()) return start(at_gate_);
    gate_ = Gate::Closed;
    desk().held = {.request = at_gate_,
                   .plan = lab::make_plan(at_gate_),
                   .trouble = check->trouble,
                   .findings = check->findings};
}

void Bench::start(const lab::Request& request) {
    gate_ = Gate::Open;
    desk().held.reset();
    if (std::exchange(paused_by_fault_, false) && request.variant != launched_.variant &&
        request.lesson == launched_.lesson)
        pictures_.set_paused(false);
    launched_ = request;
    // A whole picture, timed with care, would hold up a video on a slow link.
    if (request.device.remote && has_video() && is_playing()) launched_.options.repeat = false;
    // While it plays, new settings take over from the frame on screen.
    animator_.is_playing&& is_animated() ? animator_.advance(launched_) : animator_.rewind();
    launched_ticket_ = launcher_.value().submit(launched_);
    if (applied_ && applied_->ticket == 0) applied_->ticket = launched_ticket_;
    insights_.follow(launched_);
}

void Bench::overrule() {
    if (gate_ == Gate::Open) return;
    overruled_ = at_gate_.variant;
    submit();
}

void Bench::set_checks(bool checks) {
    checks_ = checks;
    if (!stale_) submit();
}

void Bench::choose_lesson(const std::shared_ptr<const course::Lesson>& lesson) {
    lab::Request last = request();
    if (const std::optional<Conditions> own = std::exchange(before_applying_, std::nullopt)) {
        last.device = own->device;
        last.options = own->options;
    }
    unapplied_.reset();
    notice = {};
    shows_program_ = false;
    gate_ = Gate::Open;
    desk().source = pictures_.source();
    animator_.rewind();
    lesson_ = lesson->id;
    if (!desks_.contains(lesson_)) make_desk(lab::default_request(lesson));
    lab::Request& controls = desk().request;
    controls.device = last.device;
    controls.gpu = last.gpu;
    controls.options = last.options;
    controls.timeout_seconds = last.timeout_seconds;
    plan_ = lab::make_plan(controls);
    lesson->takes_picture() ? return_to_source() : pictures_.set_paused(true);
    submit();
}

// Each lesson keeps its own.
void Bench::return_to_source() {
    const Source& source = desk().source;
    if (request().picture.pixels.empty()) return open_picture({Source::Kind::Still, request().lesson->picture});
    if (source.kind == Source::Kind::Still) return pictures_.adopt(source);
    if (source != pictures_.source() || pictures_.is_opening() ||
        pictures_.has_colours() != request().lesson->takes_colours())
        open_picture(source);
}

void Bench::choose_device(const lab::Device& device) {
    lab::Request controls = request();
    before_applying_.reset();
    use_device(device, controls);
    set(std::move(controls));
}

void Bench::use_device(const lab::Device& device, lab::Request& controls) {
    controls.device = device;
    if (!device.is_gpu()) return;
    // The check and the counts must see the kernel as this GPU runs it.
    controls.options.wavefront = device.info.wavefront;
    controls.options.shuffle.reset();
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
    if (controls.device.remote && std::ranges::count(devices_, controls.device) == 0)
        controls.device = request().device;
    if (controls.device.is_gpu()) controls.options.shuffle.reset();
    controls.variant = desk().kernels.latest(past.variant);
    if (!desk().kernels.has(controls.variant) &&
        !notice.attempt([&] { controls.variant = desk().kernels.open_own(documents_, past.variant); }))
        return;
    set(std::move(controls));
}

void Bench::launch() {
    if (shows_program_) return program_.run(request().gpu);
    // A save on a network drive is not announced.
    documents_.reload_all();
    submit();
}

bool Bench::open_program(const std::filesystem::path& file) {
    notice = {};
    if (!notice.attempt([&] { program_.open(file); })) return false;
    show_program();
    return true;
}

void Bench::show_program() {
    if (!shows_program_) cancel();
    shows_program_ = true;
}

void Bench::attach_check() {
    const std::shared_ptr<const Check>& check = checker_.answer();
    if (!check) return;
    for (std::optional<lab::Result>* result : {&desk().shown, &judged_frame_}) {
        if (*result && check->covers((*result)->request)) check->add_to(**result);
    }
    desk().history.add_check(check);
}

void Bench::attach_estimate() {
    const lab::Result* estimated = insights_.estimated();
    if (estimated == nullptr || estimated->request.lesson != request().lesson) return;
    if (desk().shown) desk().shown->estimate = estimated->estimate;
    if (judged_frame_) judged_frame_->estimate = estimated->estimate;
    if (!insights_.is_estimating()) desk().history.set_estimate(launched_ticket_, estimated->estimate);
}

void Bench::cancel() {
    if (gate_ == Gate::Waiting) gate_ = Gate::Open;
    checker_.cancel();
    pictures_.set_paused(true);
    animator_.is_playing = false;
    stale_ = true;
    if (launcher_) launcher_->cancel();
    insights_.cancel();
}

void Bench::open_source(Source source) {
    if (shows_program_) choose_lesson(request().lesson);
    // The first lesson that takes a picture, and in gray if there is one such.
    const auto& with_picture = *std::ranges::max_element(course_.lessons, {}, [](const auto& lesson) {
        return std::pair(lesson->takes_picture(), !lesson->takes_colours());
    });
    if (!request().lesson->takes_picture() && with_picture->takes_picture()) choose_lesson(with_picture);
    notice = {};
    open_picture(std::move(source));
}

void Bench::open_kernel(const std::filesystem::path& file) {
    desk().request.choose_variant(
        desk().kernels.open_own(documents_, request().lesson->variant_from_file(file)));
    shows_program_ = false;
    plan_ = lab::make_plan(request());
    notice = {};
    submit();
}

void Bench::open_file(const std::filesystem::path& file) {
    if (is_source_file(file)) return void(notice.attempt([&] { open_kernel(file); }));
    open_source({media::has_video_extension(file) ? Source::Kind::Video : Source::Kind::Still, file});
}

void Bench::set_paused(bool paused) {
    frame_rate_.clear();
    if (is_animated()) {
        animator_.is_playing = !paused;
        if (!paused && stale_) submit();
        return;
    }
    paused_by_fault_ = false;
    pictures_.set_paused(paused);
    // Frames are timed only once, so the one that stays on screen is launched again with care.
    if (!stale_) submit();
}

void Bench::restart_animation() {
    const bool was_playing = animator_.is_playing;
    animator_.rewind();
    submit();
    animator_.is_playing = was_playing;
}

void Bench::paint(const protocol::Preview& preview, std::size_t cell, bool starts_stroke) {
    const std::uint64_t x = preview.element(cell) % preview.width, y = preview.element(cell) / preview.width;
    const double radius = std::max(1.0, static_cast<double>(std::max(preview.width, preview.height)) / 50);
    animator_.paint({static_cast<double>(x), static_cast<double>(y), radius,
                     request().lesson->animation.value().paint.value()},
                    starts_stroke);
    if (!animator_.is_playing) set_paused(false);
}

void Bench::save_output(const std::filesystem::path& file) {
    notice.attempt([&] {
        if (pictured() == nullptr || pictured()->outputs.empty())
            throw InputError("there is no output to save.");
        lab::save_png(*pictured(), file);
        notice = {"Saved " + file.string()};
    });
}

}  // namespace hiplab::gui
