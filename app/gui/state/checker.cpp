#include "gui/state/checker.hpp"

#include <algorithm>

#include "lab/report/wording.hpp"

namespace hiplab::gui {
namespace {

using protocol::Finding;
using protocol::FindingKind;

bool keeps_from_running(const Finding& finding) {
    return finding.kind == FindingKind::CompileError || finding.kind == FindingKind::InvalidLaunch;
}

}  // namespace

bool Check::has_run() const { return !trouble && std::ranges::none_of(findings, keeps_from_running); }

std::string Check::excuse() const {
    return has_run() ? "" : trouble ? trouble->reason : lab::describe_finding(findings.front());
}

bool Check::covers(const lab::Request& launch) const {
    return request.variant == launch.variant && request.block == launch.block &&
           request.knobs == launch.knobs && request.options.wavefront == launch.options.wavefront &&
           (!has_own_size || (request.size == launch.size && request.grid == launch.grid));
}

void Check::add_to(lab::Result& launch) const {
    // A GPU's compiler may take what the engine cannot, which is no fault of the kernel's.
    if (!has_run() || std::ranges::any_of(launch.findings, keeps_from_running)) return;
    std::vector<Finding> all = findings;
    for (Finding& own : launch.findings) {
        // The stray access that the check names is what made the launch fault.
        const auto is_same = [&](const Finding& found) {
            return found.kind == own.kind || (own.kind == protocol::FindingKind::Fault &&
                                              found.kind == protocol::FindingKind::OutOfBounds);
        };
        if (std::ranges::none_of(findings, is_same)) all.push_back(std::move(own));
    }
    launch.findings = std::move(all);
}

void Checker::follow(const lab::Request& launch, bool at_own_size) {
    if (launch.variant->is_library) return forget();
    const bool has_failed = answer_ && answer_->trouble;
    if (asked_.covers(launch) && asked_.request.picture == launch.picture &&
        asked_.has_own_size == at_own_size && !has_failed)
        return;
    asked_.has_own_size = at_own_size;
    asked_.request = lab::inspection_of(at_own_size ? launch : lab::at_small_size(launch),
                                        {protocol::Inspection::Kind::Check});
    asked_.request.options.shuffle.reset();
    answer_.reset();
    awaited_ticket_ = launcher_.submit(asked_.request);
}

void Checker::forget() {
    cancel();
    asked_ = {};
    answer_.reset();
}

void Checker::cancel() {
    if (!is_pending()) return;
    launcher_.cancel();
    asked_ = {};
    awaited_ticket_ = 0;
}

bool Checker::update() {
    for (lab::Result& result : launcher_.take_results()) {
        if (result.ticket != awaited_ticket_) continue;
        Check check{asked_.request, {}, {}, result.trouble, asked_.has_own_size};
        if (const auto* report = result.insight_as<protocol::Report>()) {
            check.findings = report->findings;
            check.notes = report->notes;
        }
        check.findings.insert(check.findings.end(), result.findings.begin(), result.findings.end());
        last_clean_ = check.is_clean() ? check.request.variant : nullptr;
        answer_ = std::make_shared<Check>(std::move(check));
        awaited_ticket_ = 0;
        return true;
    }
    return false;
}

}  // namespace hiplab::gui
