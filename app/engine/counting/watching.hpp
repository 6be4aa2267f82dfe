// Ways to run a launch while watching it. The kernel must have been loaded in one of the counting modes.
#pragma once

#include "engine/counting/request.hpp"
#include "engine/runtime/workers.hpp"

namespace hiplab::engine {

using Outcome = std::optional<GridFault>;

// Runs every block.
Outcome count_launch(const GridLaunch& launch, const Buffers& buffers, const ProgressListener& listener,
                     protocol::Profile& profile);

// The same on the calling thread. After a fault, the profile has the blocks so far.
Outcome count_on_one_core(const GridLaunch& launch, const Buffers& buffers, protocol::Profile& profile);

// Runs as many blocks as a fixed effort allows, spread over the grid, and scales up. The same blocks are chosen
// on every machine.
Outcome sample_launch(const GridLaunch& launch, const Buffers& buffers, protocol::Demand& demand);

// Runs every block. `element_bytes` is the size of an element of the buffer whose writers are wanted.
Outcome map_owners(const GridLaunch& launch, const Buffers& buffers, std::size_t buffer,
                   std::size_t element_bytes, const ProgressListener& listener, protocol::Owners& owners);

// Runs one block. `element_bytes` is by buffer.
Outcome trace_block(const GridLaunch& launch, const Buffers& buffers,
                    const std::vector<std::size_t>& element_bytes, std::uint64_t block, std::uint32_t thread,
                    protocol::Trace& trace);

}  // namespace hiplab::engine
