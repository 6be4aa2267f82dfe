// hiplab sweep
#include "lab/measure/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/foreign_text.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/inspecting.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
#include "lab/report/metrics.hpp"
#include "lab/report/wording.hpp"

namespace hiplab::cli {
namespace {

using Point = lab::Sweep::Point;

void print_csv_row(const lab::Sweep& sweep, const Point& point) {
    const lab::Request& request = point.request;
    const auto number = [](const std::optional<double>& value) {
        return value ? fmt::format("{}", *value) : "";
    };
    const protocol::Dim3 block = request.variant->is_library ? protocol::Dim3{0, 0, 0} : request.block;
    fmt::print("{},{},{},{},{},{},{},{},{},{},{},{}\n", csv_text(request.variant->id), request.size.width,
               request.size.height, block.x, block.y, sweep.is_measured() ? "measured" : "estimated",
               csv_text(sweep.is_measured() ? request.device.name() : request.gpu->label()),
               number(point.kernel_ms), number(point.total_ms), number(point.loop_ms), point.limited_by,
               csv_text(point.problem));
}

void print_row(const Point& point) {
    const lab::Request& request = point.request;
    const auto time = [](const std::optional<double>& value) {
        return value ? format_milliseconds(*value) : "";
    };
    fmt::print("{:<14}{:>12}{:>9}{:>13}{:>13}{:>13}  {}\n", request.variant->id, lab::describe_size(request),
               request.variant->is_library ? "" : format_shape(request.block), time(point.kernel_ms),
               time(point.total_ms), time(point.loop_ms),
               point.problem.empty() ? point.limited_by : point.problem);
}

}  // namespace

ExitStatus sweep(const Options& options) {
    if (options.csv && options.json) throw InputError("choose one of --csv and --json.");
    auto over = lab::Sweep::Over::Blocks;
    with_flag("--over", options.over, [&](const std::string& text) {
        const std::vector<std::string> names{"blocks", "sizes", "variants"};
        const auto found = std::ranges::find_if(names, [&](const std::string& name) {
            return name == lower_case(text) || name == lower_case(text) + "s";
        });
        if (found == names.end()) throw InputError(unknown_name_message("choice", text, names));
        over = static_cast<lab::Sweep::Over>(found - names.begin());
    });
    with_flag("--grid", options.grid,
              [](const std::string&) { throw InputError("a sweep works out the grid for each point."); });
    lab::Request request = make_request(options, read_lesson(options));
    lab::Survey survey = survey_for(options);
    request.device = survey.choose(options.device.value_or(""));

    lab::Sweep run(request, over);
    if (options.csv) {
        fmt::print(
            "variant,width,height,block_x,block_y,kind,gpu,kernel_ms,with_copies_ms,cpu_loop_ms,limited_by,"
            "problem\n");
    } else if (!options.json) {
        fmt::print("{}\n{:<14}{:>12}{:>9}{:>13}{:>13}{:>13}\n",
                   run.is_measured() ? "Measured " + request.device.where() + "."
                                     : lab::describe_accuracy(*request.gpu),
                   "variant", "size", "block", "kernel", "with copies",
                   over == lab::Sweep::Over::Sizes ? "CPU loop" : "");
    }
    lab::BlockingSession session(std::move(survey));
    for (const Point& point : run.points) {
        while (!point.is_done) run.accept(session.run(run.next().value()));
        if (!options.json) options.csv ? print_csv_row(run, point) : print_row(point);
        std::fflush(stdout);
    }
    if (options.json) print_json(run);
    if (!options.json && !options.csv) fmt::print("{}\n", lab::conclude(run));
    return run.fastest() != nullptr ? AllWell : LearnersFault;
}

}  // namespace hiplab::cli
