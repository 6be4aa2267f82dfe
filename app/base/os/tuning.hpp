// What hiplab's processes ask of the allocator and the scheduler.
#pragma once

#include <cstdint>

namespace hiplab {

// Keeps freed blocks of up to a 4K frame's size for the next frame. A fresh one costs a fault for each page.
void reuse_large_blocks();

// Who gives way to whom when the cores are few: both to the window, and what is worked out beside a launch to
// the launch. The numbers are those of `nice`.
enum class Priority : std::uint8_t { Window = 0, Launch = 4, Aside = 10 };

// For the calling thread, and the threads and processes that it starts afterwards. It counts from the priority
// of the program's first thread.
void lower_priority(Priority priority);

}  // namespace hiplab
