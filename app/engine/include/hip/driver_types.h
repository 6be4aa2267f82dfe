// All that a kernel needs from this header is in hip_runtime.h.
#include <hip/hip_runtime.h>
