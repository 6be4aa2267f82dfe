// One request of one wavefront: its lanes, joined to the sectors or the banks that they touch.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/units.hpp"
#include "gui/panels/panels.hpp"
#include "gui/widgets/data/plots.hpp"
#include "gui/widgets/number_field.hpp"

namespace hiplab::gui {
namespace {

using protocol::TracedRequest;

std::string name_of(const course::Task& task, const std::vector<TracedRequest>& requests, std::size_t index) {
    const TracedRequest& request = requests[index];
    constexpr std::array verbs{"read", "write", "update"};
    const auto is_alike = [&](const TracedRequest& other) {
        return other.line == request.line && other.kind == request.kind && other.buffer == request.buffer;
    };
    const auto before =
        std::count_if(requests.begin(), requests.begin() + static_cast<std::ptrdiff_t>(index), is_alike);
    return fmt::format("Line {}: {} {}{}", request.line, verbs.at(static_cast<std::size_t>(request.kind)),
                       request.buffer >= 0 ? task.buffers.at(static_cast<std::size_t>(request.buffer)).name
                       : request.buffer == TracedRequest::shared ? "shared memory"
                                                                 : "a variable",
                       before == 0 ? "" : fmt::format(" ({})", before + 1));
}

// For each sector, or each bank, the bytes or the words in it that are wanted.
std::map<std::int64_t, std::set<std::int64_t>> find_targets(const TracedRequest& request, const auto& link) {
    const bool is_shared = request.buffer == TracedRequest::shared;
    std::map<std::int64_t, std::set<std::int64_t>> targets;
    for (std::int64_t bank = 0; is_shared && bank < 32; ++bank) targets[bank];
    for (std::size_t lane = 0; lane < request.offsets.size(); ++lane) {
        std::set<std::int64_t> own;
        for (std::int64_t byte = request.offsets[lane];
             byte >= 0 && byte < request.offsets[lane] + std::min(request.size, 64U); ++byte) {
            const std::int64_t target = is_shared ? byte / 4 % 32 : byte / 32;
            targets[target].insert(is_shared ? byte / 4 : byte % 32);
            if (own.insert(target).second) link(lane, target);
        }
    }
    return targets;
}

// How many times the least possible it costs: in passes through shared memory, or in bytes fetched.
double waste_of(const TracedRequest& request) {
    const protocol::Counts& counts = request.counts;
    if (request.buffer == TracedRequest::shared) return 1 + counts.bank_conflicts;
    return counts.global_sectors() * protocol::sector_bytes /
           std::max<double>(counts.useful_bytes, protocol::sector_bytes);
}

void draw_request(Ui& ui, const TracedRequest& request, const std::string& launch) {
    const bool is_shared = request.buffer == TracedRequest::shared;
    std::vector<std::pair<std::size_t, std::int64_t>> links;
    const auto targets =
        find_targets(request, [&](std::size_t lane, std::int64_t target) { links.emplace_back(lane, target); });
    const auto place_of = [&](std::int64_t target) {
        return static_cast<std::uint64_t>(std::distance(targets.begin(), targets.find(target)));
    };
    std::size_t wanted = 0, passes = 0;
    for (const auto& [target, parts] : targets) {
        wanted += parts.size();
        passes = std::max(passes, parts.size());
    }
    const std::string lanes =
        format_count(static_cast<std::uint64_t>(std::ranges::count_if(
                         request.offsets, [](std::int64_t offset) { return offset >= 0; })),
                     "lane");
    const std::string summary =
        is_shared
            ? fmt::format("{} want {} from the 32 banks, in {} {}. A bank shows how many it must give.", lanes,
                          format_count(wanted, "word"), passes, passes == 1 ? "pass" : "passes")
            : fmt::format(
                  "{} touch {}, and use {} of those {} bytes. A sector shows how many of its 32 are used.",
                  lanes, format_count(targets.size(), "sector"), wanted, targets.size() * 32);
    ui.paragraph(summary + (launch.empty() ? "" : " This is " + launch + "."), 0, ui.fonts().small);
    ui.record("request", summary);

    const float width = width_left(), row = ui.em(1.2F);
    const float gap =
        std::clamp(ImGui::GetContentRegionAvail().y - 2 * row - 2 * ImGui::GetStyle().ItemSpacing.y - 2,
                   ui.em(), ui.em(7));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    cell_grid(
        ui, "lanes", request.offsets.size(), 1, {width, row},
        [&](std::uint64_t lane) {
            const auto link = std::ranges::find(links, lane, &decltype(links)::value_type::first);
            return Cell{link == links.end() ? ui.colours().hover : series_colour(place_of(link->second)),
                        std::to_string(lane)};
        },
        true);
    ui.tooltip("The wavefront's lanes. Gray ones take no part in this request.");
    ImGui::Dummy({width, gap});
    const float below = ImGui::GetCursorScreenPos().y;
    for (const auto& [lane, target] : links) {
        const auto middle = [&](std::uint64_t place, std::size_t count) {
            return corner.x + width * (static_cast<float>(place) + 0.5F) / static_cast<float>(count);
        };
        ImGui::GetWindowDrawList()->AddLine({middle(lane, request.offsets.size()), corner.y + row},
                                            {middle(place_of(target), targets.size()), below},
                                            with_alpha(ui.colours().faint, 0.7F));
    }
    const auto caption = [&](float y, const char* text) {
        const ImVec2 from(corner.x, y);
        ImGui::GetWindowDrawList()->AddRectFilled(from,
                                                  from + ImGui::CalcTextSize(text) + ImVec2(ui.em(0.2F), 0),
                                                  with_alpha(ui.colours().panel, 0.85F));
        ImGui::GetWindowDrawList()->AddText(from, ui.colours().faint, text);
    };
    const FontScope small(ui.fonts().small);
    caption(corner.y + row + 1, "↑ lanes");
    caption(below - ImGui::GetTextLineHeight() - 1, is_shared ? "↓ banks" : "↓ sectors");
    const auto target_at = [&](std::uint64_t place) {
        return std::next(targets.begin(), static_cast<std::ptrdiff_t>(place));
    };
    const auto pointed = cell_grid(
        ui, "targets", targets.size(), 1, {width, row},
        [&](std::uint64_t place) {
            const std::size_t parts = target_at(place)->second.size();
            return Cell{parts == 0 ? ui.colours().hover : series_colour(place),
                        parts == 0 ? "" : std::to_string(parts)};
        },
        true);
    if (!pointed) return;
    const std::int64_t target = target_at(*pointed)->first;
    ui.tooltip(is_shared ? fmt::format("Bank {}", target)
                         : fmt::format("The sector of bytes {} to {}", target * 32, target * 32 + 31));
}

}  // namespace

void draw_memory(const Screen& screen) {
    Ui& ui = screen.ui;
    View& view = screen.view;
    const lab::Request& subject = screen.bench.insights.subject();
    const lab::Result* traced = ask_trace(screen);
    if (!subject.lesson || explain_no_inside(screen)) return;
    const std::int64_t lanes = subject.options.wavefront;
    const auto pick = [&](const char* name, const char* meaning, std::int64_t value, std::uint64_t count) {
        ui.term_label(name, meaning);
        const auto last = static_cast<std::int64_t>(std::min<std::uint64_t>(count, INT32_MAX)) - 1;
        number_box(ui, std::string("Chosen ") + name, value, {0, last, last}, ui.em(3.4F));
        ImGui::SameLine();
        return value;
    };
    view.focus.block = static_cast<std::uint64_t>(
        pick("block", "Its number in the grid. Clicking the output chooses one too.",
             static_cast<std::int64_t>(view.focus.block), screen.bench.insights.grid().volume()));
    const std::int64_t wavefront =
        pick("wavefront", "Threads of a block that run each instruction together, each in its own lane.",
             view.focus.thread / lanes, (screen.bench.insights.block().volume() - 1) / lanes + 1);
    if (wavefront != view.focus.thread / lanes)
        view.focus.thread = static_cast<std::uint32_t>(wavefront * lanes);
    if (explain_absence(screen, traced)) return;

    const std::vector<TracedRequest>& requests = traced->insight_as<protocol::Trace>()->requests;
    if (requests.empty()) return void(ui.text("It touches no memory.", ui.colours().faint));
    if (view.picks_request)
        view.chosen_request =
            static_cast<std::size_t>(std::ranges::max_element(requests, {}, waste_of) - requests.begin());
    view.chosen_request = std::min(view.chosen_request, requests.size() - 1);
    ui.term_label("access", "One read or write in the source, as this wavefront made it.");
    ui.drop_down("Access", name_of(subject.variant->task, requests, view.chosen_request), width_left(), [&] {
        for (std::size_t i = 0; i < requests.size(); ++i) {
            if (!ui.item(name_of(subject.variant->task, requests, i), i == view.chosen_request)) continue;
            view.chosen_request = i;
            view.picks_request = false;
        }
    });
    draw_request(ui, requests[view.chosen_request], screen.bench.insights.describe_focus());
}

}  // namespace hiplab::gui
