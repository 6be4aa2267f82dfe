// What a library that works on the device's memory shares with copies.
#pragma once

#include "engine/runtime/allocations.hpp"

namespace hiplab::engine {

// Tells the checker why not, if the device cannot reach that many bytes there.
bool library_can_use(const void* pointer, std::size_t bytes, const char* role);
// Tells the checker that they now hold values.
void note_set(const void* pointer, std::size_t bytes);
// For when a call has failed, so that what it should have written is not reported as well.
void excuse_unset(const void* pointer);

}  // namespace hiplab::engine
