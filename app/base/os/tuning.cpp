#include "base/os/tuning.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

namespace hiplab {

void reuse_large_blocks() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void lower_priority(Priority priority) {
    const int first = getpriority(PRIO_PROCESS, static_cast<id_t>(getpid()));
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), first + static_cast<int>(priority));
}

}  // namespace hiplab
