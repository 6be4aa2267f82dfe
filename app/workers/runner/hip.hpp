// The HIP API that the runner is written against, from whichever of its three sources this build uses.
#pragma once

#if defined(HIPLAB_RUNNER_HIP)
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#elif defined(HIPLAB_RUNNER_CUDA)
#include "workers/runner/platform/hip_on_cuda.hpp"
#else
#include "engine/hip_api.hpp"
#endif
