#include "engine/checking/launch_check.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "engine/runtime/mapping.hpp"

namespace hiplab::engine {
namespace {

using protocol::AccessKind;
using protocol::FindingKind;

constexpr std::size_t page_bytes = 4096, most_incidents = 500;

thread_local LaunchCheck* running_check = nullptr;

// An exception cannot pass through a kernel's code.
template <auto Member, class... Arguments>
[[gnu::noinline]] auto enter(Arguments... arguments) {
    try {
        return (running_check->*Member)(arguments...);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the jump below must not leave a handler.
    }
    running_check->run_out_of_memory();
}

template <bool Stores, std::size_t Size>
[[gnu::noinline]] void* enter_plain(std::uint32_t site, void* address, std::uint64_t value) {
    if (running_check->try_plain_access<Stores, Size>(site, address)) return address;
    return enter<&LaunchCheck::access>(site, address, Size, value);
}

template <std::size_t Size>
void* enter_load(std::uint32_t site, void* address, std::uint64_t value) {
    return running_check->try_safe_load<Size>(site, address) ? address
                                                             : enter_plain<false, Size>(site, address, value);
}

template <std::size_t Size = most_plain_bytes>
void* find_plain_function(const std::string& name) {
    if (name == plain_access_name(false, Size)) return reinterpret_cast<void*>(enter_load<Size>);
    if (name == plain_access_name(true, Size)) return reinterpret_cast<void*>(enter_plain<true, Size>);
    if constexpr (Size > 1) return find_plain_function<Size / 2>(name);
    return nullptr;
}

// Where a faulty access goes. A read gives zeros.
void* harmless_address(const CheckSite& site) {
    static const Mapping& zeros = *new Mapping(std::size_t{1} << 20, page_bytes);
    static const Mapping& waste = *new Mapping(std::size_t{1} << 20, page_bytes);
    return site.writes ? waste.data() : zeros.data();
}

bool is_mapped(std::uintptr_t address) {
    unsigned char ignored = 0;
    return mincore(reinterpret_cast<void*>(address / page_bytes * page_bytes), 1, &ignored) ==
           0;  // NOLINT(performance-no-int-to-ptr)
}

std::int64_t divide_down(std::int64_t amount, std::size_t part) {
    const auto divisor = static_cast<std::int64_t>(part);
    return amount / divisor - (amount % divisor < 0 ? 1 : 0);
}

bool stores_same_value(const CheckSite& site, std::uintptr_t address, std::size_t size, std::uint64_t value) {
    // NOLINTBEGIN(performance-no-int-to-ptr)
    const void* next = site.value == CheckSite::Value::Bits ? &value : reinterpret_cast<const void*>(value);
    return site.value != CheckSite::Value::Unknown &&
           std::memcmp(reinterpret_cast<const void*>(address), next, size) == 0;
    // NOLINTEND(performance-no-int-to-ptr)
}

bool is_atomic(const CheckSite& site) { return site.kind == AccessKind::Atomic; }

// Whether two accesses that have no order break a rule. Stores of one value are dealt with elsewhere.
bool conflict(const CheckSite& a, const CheckSite& b) {
    const auto tolerates = [](const CheckSite& one, const CheckSite& other) {
        return is_atomic(other) && (is_atomic(one) || one.is_peek || (one.is_volatile && !one.writes));
    };
    return (a.writes || b.writes) && !tolerates(a, b) && !tolerates(b, a);
}

}  // namespace

void* find_check_function(const std::string& name) {
    using Check = LaunchCheck;
    using Number = std::uint32_t;
    if (name == check_access_name)
        return reinterpret_cast<void*>(enter<&Check::access, Number, void*, std::size_t, std::uint64_t>);
    if (name == bad_index_name)
        return reinterpret_cast<void*>(enter<&Check::bad_index, Number, void*, std::int64_t, std::uint64_t>);
    if (name == unset_local_name)
        return reinterpret_cast<void*>(enter<&Check::unset_local, Number, std::int64_t>);
    if (name == fence_name) return reinterpret_cast<void*>(enter<&Check::fence, std::uint32_t>);
    return find_plain_function(name);
}

LaunchCheck::LaunchCheck(Checker& checker, const GridLaunch& launch)
    : checker_(checker),
      launch_(launch),
      sites_(*launch.kernel->check_sites),
      worker_(launch, nullptr, this),
      block_(worker_.block()),
      order_(checker.clock_, launch.kernel->wavefront, static_cast<std::uint32_t>(volume_of(launch.block))),
      last_regions_(sites_.size()),
      safe_regions_(sites_.size()) {
    for (const std::size_t offset : launch.kernel->writes.through_arguments)
        written_.push_back(checker.find(pointer_value(launch, {.offset = offset})));
    for (const Variable& variable : *launch.kernel->variables) {
        if (launch.kernel->writes.variables) written_.push_back(checker.find(variable.data));
    }
    bool has_dynamic = false;
    for (const protocol::SharedArray& array : launch.kernel->shared_arrays) {
        // All extern arrays are one piece of memory. As the last, it also takes the blame for what is far
        // beyond.
        const bool is_dynamic = array.elements == 0;
        if (is_dynamic && std::exchange(has_dynamic, true)) continue;
        Region& region =
            is_dynamic ? shared_.emplace_back(Region::Kind::DynamicShared,
                                              std::span(block_.dynamic_shared, launch.dynamic_shared_bytes), 0)
                       : shared_.emplace_front(
                             Region::Kind::Shared,
                             std::span(block_.shared + array.offset, array.elements * size_of(array.type)), 0);
        region.gap = max_shared_bytes / 2;
        region.label = {array.name};
    }
}

std::optional<GridFault> LaunchCheck::run_block(std::uint64_t number) {
    running_check = this;
    block_number_ = number;
    has_parted_ = false;
    order_.start_block(number);
    for (Region& region : shared_) region.set.clear();
    const std::optional<GridFault> fault = worker_.run(index_of(number, launch_.grid));
    if (is_out_of_memory_) throw std::bad_alloc();
    return fault;
}

void LaunchCheck::run_out_of_memory() {
    is_out_of_memory_ = true;
    stop_kernel();
}

std::vector<protocol::Finding> LaunchCheck::findings() {
    std::vector<protocol::Finding> found = explain(incidents_, launch_);
    for (const Incident& incident : incidents_) {
        if (incident.kind == FindingKind::UseAfterFree) incident.region->is_blamed = true;
    }
    return found;
}

Incident* LaunchCheck::tell(FindingKind kind, std::uint64_t key, const CheckSite* site, std::uint32_t thread,
                            const auto& describe) {
    if (kind != FindingKind::Note && ++faults_ > most_faults) stop_kernel();
    key = key << 8 | static_cast<std::uint8_t>(kind);
    auto known = incident_numbers_.find(key);
    const bool is_new = known == incident_numbers_.end();
    if (is_new) {
        if (incidents_.size() == most_incidents) return nullptr;
        known = incident_numbers_.emplace(key, incidents_.size()).first;
        describe(incidents_.emplace_back(Incident{kind, {block_number_, thread, site}}));
    }
    Incident& incident = incidents_[known->second];
    if (std::exchange(incident.counted_block, block_number_) != block_number_) incident.counted.reset();
    if (!incident.counted[thread]) ++incident.threads;
    incident.counted[thread] = true;
    if (!is_new || !checker_.on_report || kind == FindingKind::Note) return &incident;

    protocol::Report so_far = checker_.report();
    for (protocol::Finding& finding : explain(incidents_, launch_)) {
        if (finding.kind != FindingKind::Note && checker_.is_new(finding))
            so_far.findings.push_back(std::move(finding));
    }
    if (so_far != checker_.report()) checker_.on_report(so_far);
    return &incident;
}

void LaunchCheck::locate(const Access& access, Incident& incident) {
    Region& region = access.region;
    const Label& label = region.label;
    incident.region = &region;
    incident.variable = access.site.name.empty() ? label.name : access.site.name;
    incident.element_bytes = label.element_bytes != 0 ? label.element_bytes : access.size;
    const bool is_scalar = region.kind != Region::Kind::Device && label.element_bytes == 0 &&
                           region.size == access.size && access.offset == 0;
    if (is_scalar) return;
    // Of an access that runs over the end, the first element that is outside.
    const std::size_t offset =
        access.offset < region.size && !region.holds(access.offset, access.size) ? region.size : access.offset;
    incident.index = divide_down(static_cast<std::int64_t>(offset - label.offset), incident.element_bytes);
    incident.bound = (region.size - label.offset) / incident.element_bytes;
}

void LaunchCheck::tell_of(FindingKind kind, const Access& access) {
    tell(kind, access.number, &access.site, block_.thread,
         [&](Incident& incident) { locate(access, incident); });
}

void* LaunchCheck::bad_index(std::uint32_t site, void* address, std::int64_t index, std::uint64_t bound) {
    tell(FindingKind::OutOfBounds, site, &sites_[site], block_.thread, [&](Incident& incident) {
        incident.variable = sites_[site].name;
        incident.index = index;
        incident.bound = bound;
        if (sites_[site].home != CheckSite::Home::Unknown) return;
        incident.region = find_region(reinterpret_cast<std::uintptr_t>(address));
        if (incident.region != nullptr) incident.variable = incident.region->label.name;
    });
    return harmless_address(sites_[site]);
}

void LaunchCheck::unset_local(std::uint32_t site, std::int64_t index) {
    tell(FindingKind::UninitializedRead, site, &sites_[site], block_.thread, [&](Incident& incident) {
        incident.variable = sites_[site].name;
        if (index >= 0) incident.index = index;
    });
}

Region* LaunchCheck::find_region(std::uintptr_t address) {
    if (!worker_.is_near_shared(address))
        return checker_.find(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
    const auto found =
        std::ranges::find_if(shared_, [&](const Region& region) { return region.is_near(address); });
    return found != shared_.end() ? &*found : shared_.empty() ? nullptr : &shared_.back();
}

bool LaunchCheck::cannot_race(std::uint32_t site, const Region& region) const {
    if (region.is_shared()) return sites_[site].shared_rests;
    return !launch_.kernel->writes.anywhere && std::ranges::count(written_, &region) == 0;
}

template <std::size_t Size>
[[gnu::always_inline]] inline bool LaunchCheck::try_safe_load(std::uint32_t site, const void* address) {
    const Region* region = safe_regions_[site];
    if (region == nullptr) return false;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) - region->start;
    if (!region->holds(offset, Size) || !region->set.has<Size>(offset)) return false;
    ++accesses_;
    return true;
}

template <bool Stores, std::size_t Size>
[[gnu::always_inline]] inline bool LaunchCheck::try_plain_access(std::uint32_t site, const void* address) {
    Region* region = last_regions_[site];
    if (region == nullptr || region->is_freed || has_parted_ || order_.has_signals()) return false;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(address) - region->start;
    History& history = region->history;
    const std::optional<std::size_t> cell = history.only_cell(offset, Size);
    if (!cell || !region->holds(offset, Size)) return false;

    const std::uint32_t thread = block_.thread;
    const bool is_shared = region->is_shared();
    const auto is_stale = [&](Touch earlier) { return order_.is_stale(earlier, is_shared); };
    const auto is_before = [&](Touch earlier) { return order_.is_plainly_before(earlier, thread, is_shared); };
    const Touch touch(site, thread, order_.now());
    Touch &store = history.stores[*cell], &first = history.first_sharers[*cell],
          &second = history.second_sharers[*cell];
    if (!order_.is_settled(history.last_store, is_shared) && !is_before(store)) return false;
    if constexpr (Stores) {
        if (!order_.is_settled(history.last_sharer, is_shared) && !is_stale(first) &&
            !(is_before(first) && is_before(second)))
            return false;
        if (!region->set.try_to_set<Size>(offset)) return false;
        history.last_store = store = touch;
    } else {
        if (!history.is_shared_by_loads || !region->set.has<Size>(offset)) return false;
        if (is_before(first)) {
            first = touch;
        } else if (order_.is_in_this_block(first)) {
            second = touch;
        }
        history.last_sharer = touch;
    }
    ++accesses_;
    return true;
}

void* LaunchCheck::access(std::uint32_t number, void* address, std::size_t size, std::uint64_t value) {
    if (size == 0) return address;
    ++accesses_;
    const CheckSite& site = sites_[number];
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    Region*& region = last_regions_[number];
    if (region == nullptr || !region->is_near(place)) region = find_region(place);
    if (region == nullptr) return access_elsewhere(number, address, size);

    const Access access{number, site, *region, place - region->start, size};
    if (region->is_freed || !region->holds(access.offset, size)) {
        if (!region->is_freed || !region->is_blamed)
            tell_of(region->is_freed ? FindingKind::UseAfterFree : FindingKind::OutOfBounds, access);
        return harmless_address(site);
    }
    if (site.kind == AccessKind::Load && !site.is_volatile && cannot_race(number, *region)) {
        safe_regions_[number] = region;
    } else if (!has_parted_) {
        look_for_races(access, value);
    }
    if (region->set.are_all_set()) return address;
    if (!site.may_be_unset && region->set.count(access.offset, size) < (site.is_copy ? 1 : size))
        tell_of(FindingKind::UninitializedRead, access);
    if (site.writes) region->set.set(access.offset, size);
    return address;
}

// An address in no region is the thread's own, the host's, or nobody's.
void* LaunchCheck::access_elsewhere(std::uint32_t number, void* address, std::size_t size) {
    const CheckSite& site = sites_[number];
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    if (worker_.is_private(place)) return address;
    // A fault on the way here leaves zeros, and following those is the same fault again.
    if (address == harmless_address(site) ||
        (place < page_bytes && faults_ > 0 && incidents_.front().kind != FindingKind::Fault))
        return harmless_address(site);

    const PointerParameter* nearest = nullptr;
    std::int64_t distance = INT32_MAX;
    for (const PointerParameter& parameter : launch_.kernel->pointers) {
        const void* start = pointer_value(launch_, parameter);
        const auto from_here = static_cast<std::int64_t>(place - reinterpret_cast<std::uintptr_t>(start));
        if (checker_.find(start) != nullptr || from_here < 0 || from_here >= distance) continue;
        nearest = &parameter;
        distance = from_here;
    }
    const bool is_null = nearest != nullptr ? pointer_value(launch_, *nearest) == nullptr : place < page_bytes;
    // A __device__ variable has no gap around it, but the engine's own data is no host memory either.
    const bool is_by_variable = std::ranges::any_of(*launch_.kernel->variables, [&](const Variable& variable) {
        return place - reinterpret_cast<std::uintptr_t>(variable.data) + page_bytes <
               variable.size + 2 * page_bytes;
    });
    const bool is_hosts =
        nearest != nullptr || (!is_by_variable && !worker_.is_near_private(place) && is_mapped(place));
    tell(is_null    ? FindingKind::Fault
         : is_hosts ? FindingKind::HostPointerOnDevice
                    : FindingKind::OutOfBounds,
         number, &site, block_.thread, [&](Incident& incident) {
             if (nearest == nullptr) return;
             incident.variable = nearest->name;
             incident.index =
                 divide_down(distance, nearest->element_bytes != 0 ? nearest->element_bytes : size);
         });
    return harmless_address(site);
}

void LaunchCheck::look_for_races(const Access& access, std::uint64_t value) {
    const CheckSite& site = access.site;
    const std::uint32_t thread = block_.thread;
    const bool is_shared = access.region.is_shared();
    const std::uintptr_t address = access.region.start + access.offset;
    if (site.releases) order_.fence(thread, true);
    // A volatile store after a fence is the old way to raise a flag, and those who watch it do no wrong.
    const bool raises_flag = (is_atomic(site) || site.is_volatile) &&
                             order_.signal(thread, address, site.writes) && site.is_volatile;
    const Touch touch(access.number, thread, order_.now());
    const auto is_unordered = [&](Touch earlier) { return !order_.is_before(earlier, thread, is_shared); };

    History& history = access.region.history;
    const auto [first, end] = history.cells(access.region.size, access.offset, access.size);
    for (std::size_t cell = first; cell < end; ++cell) {
        const Touch store = history.stores[cell];
        const bool follows_store = is_unordered(store);
        if (site.kind != AccessKind::Store) {
            const bool watches_flag = follows_store && (is_atomic(site) || site.is_volatile) &&
                                      sites_[store.site()].is_volatile && order_.was_signal(store, address);
            if (follows_store && !watches_flag) collide(access, store, FindingKind::Race);
            share(access, cell, touch);
            continue;
        }
        // Where threads store one value, each may also read it back.
        const bool is_same = stores_same_value(site, address, access.size, value);
        if (follows_store) collide(access, store, is_same ? FindingKind::Note : FindingKind::Race);
        for (const Touch sharer : {history.first_sharers[cell], history.second_sharers[cell]}) {
            if (!is_unordered(sharer)) continue;
            const CheckSite& other = sites_[sharer.site()];
            const bool is_harmless =
                (is_same && (follows_store || other.kind == AccessKind::Store)) ||
                (raises_flag && (is_atomic(other) || (other.is_volatile && !other.writes)));
            if (!is_harmless) collide(access, sharer, FindingKind::Race);
        }
        if (follows_store && is_same) share(access, cell, store);
        history.last_store = history.stores[cell] = touch;
    }
}

// Checks a touch against those that share the cell, and keeps it among them.
void LaunchCheck::share(const Access& access, std::size_t cell, Touch touch) {
    History& history = access.region.history;
    const bool is_shared = access.region.is_shared();
    const CheckSite& site = sites_[touch.site()];
    history.last_sharer = Touch(0, 0, order_.now());
    history.is_shared_by_loads &= site.kind == AccessKind::Load;
    Touch &first = history.first_sharers[cell], &second = history.second_sharers[cell];
    if (order_.is_stale(first, is_shared)) {
        first = touch;
        return;
    }
    for (const Touch sharer : {first, second}) {
        if (order_.is_before(sharer, block_.thread, is_shared)) continue;
        const CheckSite& other = sites_[sharer.site()];
        if (site.kind != AccessKind::Store && (other.kind != AccessKind::Store || site.writes) &&
            conflict(site, other))
            collide(access, sharer, FindingKind::Race);
    }
    // The first stays for as long as it can catch something that the new one would not.
    const auto is_like = [&](Touch other) { return sites_[other.site()].kind == site.kind; };
    if (order_.is_before(first, block_.thread, is_shared) && (is_like(first) || is_shared)) {
        first = touch;
    } else if (order_.is_in_this_block(first) || !is_like(first)) {
        second = touch;
    }
}

void LaunchCheck::collide(const Access& access, Touch earlier, FindingKind kind) {
    Incident* race =
        tell(kind, std::uint64_t{access.number} * Touch::most_sites + earlier.site(), &access.site,
             block_.thread, [&](Incident& incident) {
                 locate(access, incident);
                 incident.other = {order_.block_of(earlier), earlier.thread(), &sites_[earlier.site()]};
             });
    if (race != nullptr)
        (order_.is_in_this_block(earlier) ? race->is_within_block : race->is_between_blocks) = true;
}

void LaunchCheck::stop_together() {
    const std::span<const Point> points(block_.points, volume_of(launch_.block));
    order_.pass_barrier();
    if (std::equal(points.begin() + 1, points.end(), points.begin()) || std::exchange(has_parted_, true))
        return;
    const Point barrier = std::ranges::min(points);
    const auto absent = std::ranges::find_if(points, [&](Point point) { return point != barrier; });
    const std::vector<Place>& places = launch_.kernel->wait_places;
    for (std::uint32_t thread = 0; thread < points.size(); ++thread) {
        if (points[thread] != barrier) continue;
        tell(FindingKind::BarrierDivergence, barrier, nullptr, thread, [&](Incident& incident) {
            incident.actor.barrier = places[barrier];
            incident.other = {block_number_, static_cast<std::uint32_t>(absent - points.begin()), nullptr,
                              *absent == finished ? Place() : places[*absent]};
        });
    }
}

}  // namespace hiplab::engine
