// Translated device code, which becomes machine code in each mode when that is first wanted, and its launches.
#pragma once

#include <map>

#include "engine/runtime/api/call.hpp"
#include "protocol/limits.hpp"

struct ihipModuleSymbol_t {
    ihipModule_t* module;
    std::size_t number;

    const hiplab::engine::Kernel& kernel(hiplab::engine::Mode mode) const;
    // In the module's own mode.
    const hiplab::engine::Kernel& kernel() const;
};

struct ihipModule_t {
    // It takes its mode from the settings.
    explicit ihipModule_t(std::string its_bitcode);
    ihipModule_t(const ihipModule_t&) = delete;
    ihipModule_t& operator=(const ihipModule_t&) = delete;

    // All modes use the __device__ variables of the module's own.
    const hiplab::engine::Program& program(hiplab::engine::Mode wanted);
    // Null if there is no such kernel.
    hipFunction_t find(std::string_view symbol);
    // Empty if there is no such variable.
    std::span<std::byte> find_variable(std::string_view symbol);

    const std::string bitcode;
    const hiplab::engine::Mode mode;

private:
    std::map<hiplab::engine::Mode, hiplab::engine::Program> programs_;
    std::vector<ihipModuleSymbol_t> functions_;
};

namespace hiplab::engine {

constexpr Index max_grid{2147483647, 65536, 65536};
constexpr protocol::Limits device_limits{max_block_threads,
                                         {max_block_threads, max_block_threads, max_block_threads},
                                         {max_grid.x, max_grid.y, max_grid.z},
                                         UINT32_MAX,
                                         max_shared_bytes};
// What the occupancy calls take one compute unit to hold.
constexpr int unit_threads = 2048, unit_blocks = 32;

// Queues a launch, or says why it is refused. `arguments` are laid out as the kernel's are.
hipError_t launch(hipFunction_t function, Index grid, Index block, std::size_t shared_bytes, hipStream_t stream,
                  std::vector<std::byte> arguments);

}  // namespace hiplab::engine
