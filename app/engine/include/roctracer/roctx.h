// Marks for ROCm's profiler. As on a GPU with no profiler attached, nothing reads them.
#pragma once

typedef unsigned long long roctx_range_id_t;

inline thread_local int __hiplab_range_depth = 0;
inline roctx_range_id_t __hiplab_ranges_started = 0;

inline void roctxMarkA(const char*) {}
inline int roctxRangePushA(const char*) { return __hiplab_range_depth++; }
inline int roctxRangePop() { return __hiplab_range_depth > 0 ? --__hiplab_range_depth : -1; }
inline roctx_range_id_t roctxRangeStartA(const char*) {
    return __atomic_add_fetch(&__hiplab_ranges_started, 1, __ATOMIC_RELAXED);
}
inline void roctxRangeStop(roctx_range_id_t) {}

#define roctxMark roctxMarkA
#define roctxRangePush roctxRangePushA
#define roctxRangeStart roctxRangeStartA
