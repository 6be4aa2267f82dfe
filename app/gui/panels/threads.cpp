// The grid, one block, and one thread of it: what it read and wrote, and its block's work barrier by barrier.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/units.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/plots.hpp"

namespace hiplab::gui {
namespace {

using protocol::Dim3;
using protocol::Owners;
using protocol::Trace;
using Kind = protocol::Inspection::Kind;

constexpr double step_seconds = 0.7;
constexpr ImU32 read_colour = IM_COL32(255, 60, 160, 255);

std::string spell(std::uint64_t number, Dim3 shape) {
    return fmt::format("({}, {}, {})", number % shape.x, number / shape.x % shape.y,
                       number / shape.x / shape.y);
}

std::string list_touches(const course::Lesson& lesson, const std::vector<protocol::Touch>& touches) {
    std::vector<std::string> parts;
    for (std::size_t buffer = 0; buffer < lesson.buffers.size(); ++buffer) {
        const auto own = std::ranges::equal_range(touches, buffer, {}, &protocol::Touch::buffer);
        const std::string& name = lesson.buffers[buffer].name;
        if (!own.empty())
            parts.push_back(own.size() == 1
                                ? fmt::format("{}[{}]", name, own.front().element)
                                : fmt::format("{} of {}", format_count(own.size(), "element"), name));
    }
    return parts.empty() ? "nothing" : join(parts, " and ");
}

// A line of many is folded, so that its cells stay large enough to see.
std::pair<std::uint64_t, std::uint64_t> fold(Dim3 shape, std::uint64_t width) {
    const std::uint64_t columns =
        shape.y == 1 && shape.z == 1 ? std::min<std::uint64_t>(shape.x, width) : shape.x;
    return {columns, (shape.volume() + columns - 1) / columns};
}

void draw_maps(const Screen& screen, const Owners* owners, float height) {
    Ui& ui = screen.ui;
    Focus& focus = screen.view.focus;
    const lab::Request& request = screen.bench.insights().subject();
    const Dim3 grid = make_plan(request).grid;
    const std::uint64_t threads = request.block.volume();
    const auto is_busy = [&](std::uint64_t thread) { return owners == nullptr || owners->busy[thread] != 0; };
    const auto draw_map = [&](const char* name, const char* meaning,
                              std::pair<std::uint64_t, std::uint64_t> shape, std::uint64_t chosen,
                              const auto& cell_at) {
        ImGui::BeginGroup();
        ui.term(name, meaning);
        const auto pointed = cell_grid(ui, std::string(name) + " map", shape.first, shape.second,
                                       {ui.em(8), height - ui.em(1.4F)}, cell_at, false, chosen);
        const bool clicked = ImGui::IsItemClicked();
        ImGui::EndGroup();
        ImGui::SameLine();
        return clicked ? pointed : std::nullopt;
    };
    const auto block = draw_map(
        "The grid",
        "A cell for each block. Darker blocks have idle threads, and gray ones have no others. Click one.",
        fold(grid, static_cast<std::uint64_t>(std::sqrt(grid.x) * 1.2) + 1), focus.block,
        [&](std::uint64_t number) {
            if (number >= grid.volume()) return Cell{};
            const double busy =
                owners == nullptr
                    ? 1
                    : static_cast<double>(std::count(owners->busy.data() + number * threads,
                                                     owners->busy.data() + (number + 1) * threads, 1)) /
                          static_cast<double>(threads);
            return Cell{busy == 0 ? ui.colours().hover : scale_colour(busy == 1 ? 0.75 : 0.4)};
        });
    if (block) focus = {*block, focus.thread};
    const auto thread = draw_map("One block",
                                 "A cell for each thread, with a colour for each wavefront. Gray threads are "
                                 "idle: they touch no device memory. Click one.",
                                 fold(request.block, 32), focus.thread, [&](std::uint64_t number) {
                                     if (number >= threads) return Cell{};
                                     return Cell{is_busy(focus.block * threads + number)
                                                     ? series_colour(number / request.options.wavefront)
                                                     : ui.colours().hover,
                                                 std::to_string(number)};
                                 });
    if (thread) focus = {focus.block, static_cast<std::uint32_t>(*thread)};
}

void draw_thread(const Screen& screen, const Trace& trace) {
    Ui& ui = screen.ui;
    const Focus& focus = screen.view.focus;
    const lab::Request& request = screen.bench.insights().subject();
    const std::string name =
        fmt::format("blockIdx {}\nthreadIdx {}", spell(focus.block, make_plan(request).grid),
                    spell(focus.thread, request.block));
    ui.text(name, 0, ui.fonts().bold);
    ui.record("thread", name);
    const std::string deeds = fmt::format(
        "Lane {} of wavefront {}. It read {}, and wrote {}. The Kernel tab marks the {} that it ran.",
        focus.thread % request.options.wavefront, focus.thread / request.options.wavefront,
        list_touches(*request.lesson, trace.read), list_touches(*request.lesson, trace.written),
        format_count(trace.lines.size(), "line"));
    ui.paragraph(deeds, 0, ui.fonts().small);
    ui.record("deeds", deeds);
}

void draw_shared(Ui& ui, const Trace& trace, const protocol::Stretch& stretch) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    for (const protocol::SharedArray& array : trace.arrays) {
        const std::size_t size = size_of(array.type);
        const auto value_at = [&](std::uint64_t element) {
            return with_element_type(array.type, [&]<class T>(T value) {
                std::memcpy(&value, stretch.shared.data() + array.offset + element * size, sizeof value);
                return fmt::format("{:.3g}", static_cast<double>(value));
            });
        };
        const auto age_at = [&](std::uint64_t element) {
            return stretch.shared_age[array.offset + element * size];
        };
        const std::uint64_t columns =
            array.row_length == array.elements ? std::min(array.elements, 32U) : array.row_length;
        ImGui::BeginGroup();
        ui.term(array.name,
                "Shared memory. Light cells were written in this step, dark ones earlier, and gray ones not "
                "yet. Point at one to read it.");
        const auto pointed =
            cell_grid(ui, "shared " + array.name, columns, (array.elements + columns - 1) / columns,
                      {room.x / static_cast<float>(trace.arrays.size()) - ui.em(0.5F),
                       std::max(ui.em(4), room.y - ui.em(1.4F))},
                      [&](std::uint64_t element) {
                          if (element >= array.elements) return Cell{};
                          return age_at(element) == 0
                                     ? Cell{ui.colours().hover}
                                     : Cell{scale_colour(age_at(element) == 2 ? 0.85 : 0.4), value_at(element)};
                      });
        if (pointed)
            ui.tooltip(fmt::format("{}[{}] {}", array.name, *pointed,
                                   age_at(*pointed) == 0 ? "has not been written" : "= " + value_at(*pointed)));
        ImGui::EndGroup();
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

void draw_steps(const Screen& screen, const Trace& trace) {
    Ui& ui = screen.ui;
    View& view = screen.view;
    Focus& focus = view.focus;
    const std::size_t step = std::min(focus.step, trace.stretches.size() - 1);
    const protocol::Stretch& stretch = trace.stretches[step];
    if (ui.button("Back") && step > 0) focus.step = step - 1;
    ImGui::SameLine();
    bool advances = ui.button("Step", "On to the next barrier, and then to the next block");
    ImGui::SameLine();
    if (ui.button(view.plays_steps ? "Stop" : "Play", "", ui.em(3.2F))) view.plays_steps = !view.plays_steps;
    if (view.plays_steps) ui.redraw_within(std::max(0.02, step_seconds - view.since_step.seconds()));
    if (advances || (view.plays_steps && view.since_step.seconds() > step_seconds)) {
        view.since_step.restart();
        focus = step + 1 < trace.stretches.size() ? Focus{focus.block, focus.thread, step + 1}
                                                  : Focus{focus.block + 1, focus.thread};
    }
    const std::string where = fmt::format(
        "Block {}, step {} of {}{}: up to {}.", focus.block, step + 1, trace.stretches.size(),
        trace.cut_short ? " kept" : "",
        stretch.barrier_line == 0 ? "its end" : fmt::format("the barrier on line {}", stretch.barrier_line));
    ImGui::SameLine();
    ui.text_within(ImGui::GetContentRegionAvail().x, where);
    ui.record("step", where);
    if (trace.arrays.empty())
        return ui.paragraph(
            "What the block reads and writes is lit above. This kernel has no shared memory to show.",
            ui.colours().faint);
    draw_shared(ui, trace, stretch);
}

}  // namespace

const lab::Result* ask_trace(const Screen& screen) {
    Insights& insights = screen.bench.insights();
    const lab::Request& request = insights.subject();
    if (!request.lesson) return nullptr;
    Focus& focus = screen.view.focus;
    focus.block %= make_plan(request).grid.volume();
    focus.thread %= request.block.volume();
    return insights.ask({Kind::Trace, focus.block, focus.thread});
}

Overlay thread_overlay(const Screen& screen, std::uint32_t buffer) {
    Insights& insights = screen.bench.insights();
    const View& view = screen.view;
    const lab::Request& request = insights.subject();
    const lab::Result* shown = screen.bench.result();
    Overlay overlay;
    if (!view.follows_thread() || shown == nullptr || shown->request.size != request.size) return overlay;
    const lab::Result* traced = ask_trace(screen);
    if (const Trace* trace = traced != nullptr ? traced->insight_as<Trace>() : nullptr) {
        const bool by_step = view.result_tab == "Threads" && view.threads_part == "Steps";
        const protocol::Stretch& stretch =
            trace->stretches[std::min(view.focus.step, trace->stretches.size() - 1)];
        for (const auto* touches :
             {by_step ? &stretch.read : &trace->read, by_step ? &stretch.written : &trace->written}) {
            for (const protocol::Touch& touch :
                 std::ranges::equal_range(*touches, buffer, {}, &protocol::Touch::buffer))
                overlay.lit.push_back(touch.element);
        }
        overlay.lit_colour = read_colour;
    }
    const auto& buffers = request.lesson->buffers;
    if (std::ranges::find(buffers, protocol::Role::Output, &course::BufferRule::role) - buffers.begin() !=
        buffer)
        return overlay;
    const auto* owners = insights.ask_for<Owners>({Kind::Owners});
    if (owners == nullptr) return overlay;
    overlay.source = owners->writers;
    overlay.colour_of = [writers = owners->writers, threads = request.block.volume(),
                         wavefront = request.options.wavefront,
                         row = make_plan(request).grid.x](std::uint64_t element, int closeness) {
        const std::uint32_t writer = writers.as<std::uint32_t>()[element];
        if (writer == Owners::nobody) return ImU32{0};
        const std::uint64_t block = writer / threads, thread = writer % threads,
                            shade = block % row + 2 * (block / row);
        return series_colour(closeness == 0   ? shade
                             : closeness == 1 ? shade + thread / wavefront
                                              : shade + thread / wavefront + thread % 2);
    };
    return overlay;
}

void focus_on_writer(const Screen& screen, std::uint64_t element) {
    Insights& insights = screen.bench.insights();
    const lab::Result* mapped = insights.ask({Kind::Owners});
    if (mapped == nullptr) return;
    screen.view.clicked_element.reset();
    const auto* owners = mapped->insight_as<Owners>();
    if (owners == nullptr || element >= owners->writers.size() / sizeof(std::uint32_t)) return;
    const std::uint32_t writer = owners->writers.as<std::uint32_t>()[element];
    const std::uint64_t threads = insights.subject().block.volume();
    screen.bench.notice = {writer == Owners::nobody ? "No thread wrote that element." : ""};
    if (writer != Owners::nobody)
        screen.view.focus = {writer / threads, static_cast<std::uint32_t>(writer % threads)};
}

void draw_threads(const Screen& screen) {
    auto& [ui, bench, view] = screen;
    ui.choices({{"Thread", "One thread, and where it is in the launch."},
                {"Steps", "Its block's work, from barrier to barrier."}},
               view.threads_part);
    const lab::Result* mapped = bench.insights().ask({Kind::Owners});
    const Owners* owners = mapped != nullptr ? mapped->insight_as<Owners>() : nullptr;
    ImGui::SameLine();
    ui.text_within(ImGui::GetContentRegionAvail().x,
                   mapped != nullptr && owners == nullptr
                       ? "Too large to map the output's writers. Try a smaller size."
                       : "Click the output. Zoom in from blocks to wavefronts to threads.",
                   ui.colours().faint, ui.fonts().small);
    const lab::Result* traced = ask_trace(screen);
    if (view.threads_part == "Steps") {
        if (!explain_absence(screen, traced)) draw_steps(screen, *traced->insight_as<Trace>());
        return;
    }
    const lab::Request& request = bench.insights().subject();
    if (request.lesson && !request.variant->is_library && request.block.volume() <= 1024)
        draw_maps(screen, owners, ImGui::GetContentRegionAvail().y);
    ImGui::BeginChild("thread");
    if (traced = ask_trace(screen); !explain_absence(screen, traced))
        draw_thread(screen, *traced->insight_as<Trace>());
    ImGui::EndChild();
}

}  // namespace hiplab::gui
