// The bench's controls as course::Settings, in both directions.
#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "gui/state/bench.hpp"

namespace hiplab::gui {
namespace {

// The same controls for a new version of the lesson, or its defaults if they no longer make sense.
lab::Request carry_over(const lab::Request& old, const std::shared_ptr<const course::Lesson>& lesson) {
    lab::Request base = old, next = lab::default_request(lesson);
    base.lesson = lesson;
    try {
        next = lab::request_for(base, course::parse_settings(to_line(settings_of(old), *old.lesson), *lesson));
        if (lesson->takes_picture() && !old.picture.pixels.empty() &&
            lesson->takes_colours() == old.lesson->takes_colours()) {
            next.picture = old.picture;
            next.size = old.size;
        }
    } catch (const InputError&) {
        next.gpu = old.gpu;
        next.timeout_seconds = old.timeout_seconds;
    }
    next.device = old.device;
    next.options = old.options;
    return next;
}

}  // namespace

bool Bench::apply(const course::Settings& settings, bool at_own_size) {
    lab::Request next = request();
    next.device = chosen_device();
    if (!notice.attempt([&] { next = lab::request_for(next, settings); })) return false;
    if (!before_applying_) before_applying_ = {request().device, request().options};
    if (!launcher_) unapplied_ = settings;
    if (next.device.is_gpu()) {
        next.options.wavefront = next.device.info.wavefront;
    } else if (const auto engine = std::ranges::find_if(devices_, &lab::Device::is_own_engine);
               engine != devices_.end() && !next.device.remote) {
        next.device = *engine;
    }
    next.options.previews = true;
    next.variant = desk().kernels.latest(next.variant);
    const course::Lesson& lesson = *next.lesson;
    if (lesson.takes_picture())
        pictures_.adopt({Source::Kind::Still,
                         settings.picture.empty() ? lesson.picture : lesson.find_picture(settings.picture)});
    checked_as_it_is_ = at_own_size ? std::optional(next) : std::nullopt;
    applied_ = {.request = next, .awaits_verdict = true};
    desk().request = std::move(next);
    plan_ = lab::make_plan(request());
    checks_ |= at_own_size;
    animator_.rewind();
    submit();
    return true;
}

std::optional<lab::Result> Bench::take_applied() {
    return applied_ && !applied_->awaits_verdict ? std::exchange(applied_, std::nullopt) : std::nullopt;
}

bool Bench::checks_own_size() const {
    const std::optional<lab::Request>& step = checked_as_it_is_;
    return step && step->lesson == request().lesson && step->variant->id == request().variant->id &&
           step->size == request().size && step->grid == request().grid;
}

course::Settings Bench::settings() const {
    course::Settings settings = lab::settings_of(request());
    const course::Lesson& lesson = *request().lesson;
    // Another window's GPU has a width of its own.
    if (request().device.is_gpu()) settings.wavefront.reset();
    const std::filesystem::path shown = pictures_.source().path;
    const bool is_found_elsewhere =
        shown.parent_path() == lesson.folder || shown.parent_path() == lesson.data / "assets" / "photos";
    if (lesson.takes_picture() && is_found_elsewhere && shown != lesson.picture &&
        shown.filename().string().find(' ') == std::string::npos)
        settings.picture = shown.filename();
    return settings;
}

void Bench::set_course(course::Course course) {
    course_ = std::move(course);
    const std::string current = lesson_;
    const std::shared_ptr<const course::Lesson> before = request().lesson;
    for (const auto& lesson : course_.lessons) {
        const auto old = desks_.find(lesson->id);
        if (old == desks_.end() || old->second.request.lesson == lesson) continue;
        lab::Request next = carry_over(old->second.request, lesson);
        if (const Document* own = old->second.kernels.document_of(old->second.request.variant);
            own != nullptr && own->file().is_own())
            notice.attempt([&] { next.variant = lesson->variant_from_file(own->file().path()); });
        const Source source = old->second.source;
        desks_.erase(old);
        lesson_ = lesson->id;
        make_desk(std::move(next));
        desk().source = source;
    }
    lesson_ = current;
    if (request().lesson == before) return;
    plan_ = lab::make_plan(request());
    if (!shows_program_) choose_lesson(request().lesson);
}

}  // namespace hiplab::gui
