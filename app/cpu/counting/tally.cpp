#include "cpu/counting/tally.hpp"

#include <algorithm>

namespace hiplab::cpu {

void Tally::observe(std::uint32_t index, const Probe& probe, const Block& block,
                    std::uint32_t /*first_thread*/) {
    const Site& site = kernel.sites[index];
    SiteTotal& total = sites_[index];
    total.runs += 1;
    total.lanes += std::popcount(probe.lanes);
    effort_ += 8 + std::popcount(probe.lanes);
    if (site.kind == Site::Kind::Branch) {
        int taken = 0;
        for_each_lane(probe.lanes, [&](std::uint32_t lane) { taken += static_cast<int>(probe.values[lane]); });
        total.counts.branches += 1;
        total.counts.divergent_branches += taken != 0 && taken != std::popcount(probe.lanes) ? 1 : 0;
    } else if (site.is_access()) {
        for_each_request(site, probe, block, buffers_, [&](const Request& request) {
            count_request(request, total.counts, sectors_);
            if (!request.is_shared()) touch(request, sectors_);
        });
    }
}

void Tally::add_to(protocol::Profile& profile, double times) const {
    const auto add = [&](std::uint32_t line, const protocol::Counts& counts) {
        if (counts == protocol::Counts{}) return;
        profile.total.add(counts, times);
        if (line == 0) return;
        auto place = std::ranges::lower_bound(profile.lines, line, {}, &protocol::LineCounts::line);
        if (place == profile.lines.end() || place->line != line) place = profile.lines.insert(place, {line});
        place->counts.add(counts, times);
    };
    for (std::size_t i = 0; i < sites_.size(); ++i) {
        const Site& site = kernel.sites[i];
        const SiteTotal& total = sites_[i];
        add(site.line, total.counts);
        add(0, {.memory_waits = site.memory_waits * total.runs});
        for (const auto& [line, once] : site.work) {
            add(line, {.shared_passes = once.shared_passes * total.runs,
                       .instructions = once.instructions * total.runs,
                       .active_lanes = once.instructions * total.lanes,
                       .flops = once.flops * total.lanes,
                       .integer_operations = once.integer_operations * total.lanes,
                       .barriers = once.barriers * total.runs});
        }
    }
    profile.wavefront = kernel.wavefront;
    profile.misses_recursion = kernel.calls_uncounted;
}

}  // namespace hiplab::cpu
