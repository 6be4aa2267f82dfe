// The HIP API that the runner is written against, from whichever of its three sources this build uses.
#pragma once

#if defined(HIPLAB_RUNNER_HIP)
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
// HIP defines this as nothing, which breaks the attribute of that name in newer standard headers.
#undef __noinline__
#elif defined(HIPLAB_RUNNER_CUDA)
#include "workers/runner/platform/hip_on_cuda.hpp"
#else
#include "engine/hip_api.hpp"
#endif
