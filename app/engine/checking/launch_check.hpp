// Listens to every access of one launch.
#pragma once

#include <deque>
#include <unordered_map>

#include "engine/checking/checker.hpp"
#include "engine/checking/incident.hpp"
#include "engine/checking/order.hpp"

namespace hiplab::engine {

class LaunchCheck : Monitor {
public:
    LaunchCheck(Checker& checker, const GridLaunch& launch);

    // Throws std::bad_alloc if there is no room for what must be remembered.
    std::optional<GridFault> run_block(std::uint64_t number);
    // After very many faults there is nothing more to learn, and they may have made a loop endless.
    bool has_given_up() const { return faults_ > most_faults; }
    std::uint64_t accesses() const { return accesses_; }
    std::vector<protocol::Finding> findings();

    // What checked code calls. See check_abi.hpp.
    void* access(std::uint32_t site, void* address, std::size_t size, std::uint64_t value);
    // Passes a plain load that can race with nothing, if it is of memory that is there and set.
    template <std::size_t Size>
    bool try_safe_load(std::uint32_t site, const void* address);
    // Deals with a plain load or store of one number if nothing is wrong with it, as `access` would.
    template <bool Stores, std::size_t Size>
    bool try_plain_access(std::uint32_t site, const void* address);
    void* bad_index(std::uint32_t site, void* address, std::int64_t index, std::uint64_t bound);
    void unset_local(std::uint32_t site, std::int64_t index);
    void fence(bool whole_device) { order_.fence(block_.thread, whole_device); }
    [[noreturn]] void run_out_of_memory();

private:
    static constexpr std::uint64_t most_faults = 50'000'000;

    struct Access {
        std::uint32_t number;
        const CheckSite& site;
        Region& region;
        std::size_t offset, size;
    };

    void stop_together() override;
    void meet(std::uint32_t first_thread) override { order_.meet(first_thread); }

    Region* find_region(std::uintptr_t address);
    bool cannot_race(std::uint32_t site, const Region& region) const;
    void* access_elsewhere(std::uint32_t site, void* address, std::size_t size);
    void look_for_races(const Access& access, std::uint64_t value);
    void collide(const Access& access, Touch earlier, protocol::FindingKind kind);
    void share(const Access& access, std::size_t cell, Touch touch);

    // `describe` fills in a new incident, and is not called for one more of the same. Gives null if there is no
    // room for another.
    Incident* tell(protocol::FindingKind kind, std::uint64_t key, const CheckSite* site, std::uint32_t thread,
                   const auto& describe);
    void tell_of(protocol::FindingKind kind, const Access& access);
    static void locate(const Access& access, Incident& incident);

    Checker& checker_;
    const GridLaunch& launch_;
    const std::vector<CheckSite>& sites_;
    Worker worker_;
    const Block& block_;
    Order order_;
    std::deque<Region> shared_;
    std::vector<const Region*> written_;  // Those that the kernel's writes can be traced to.
    // By site: where it last went, and the same again if there it cannot race.
    std::vector<Region*> last_regions_, safe_regions_;
    std::uint64_t block_number_ = 0, accesses_ = 0, faults_ = 0;
    bool has_parted_ = false;  // The block's threads have missed a barrier, so their order means nothing.
    bool is_out_of_memory_ = false;

    std::vector<Incident> incidents_;
    std::unordered_map<std::uint64_t, std::size_t> incident_numbers_;
};

}  // namespace hiplab::engine
