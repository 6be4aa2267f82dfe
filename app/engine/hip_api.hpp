// HIP's host API and the part of hiprtc that the CPU engine implements. Names and numbers are HIP's own.
#pragma once

#include <cstddef>

#include "engine/include/hip/hip_runtime_api.h"

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size)

enum hiprtcResult {
    HIPRTC_SUCCESS = 0,
    HIPRTC_ERROR_INVALID_INPUT = 3,
    HIPRTC_ERROR_COMPILATION = 6,
    HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
};

using hiprtcProgram = struct ihiprtcProgram*;

const char* hiprtcGetErrorString(hiprtcResult result);
// Takes no headers of its own.
hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* name, int header_count,
                                 const char** headers, const char** header_names);
hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program);
hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression);
hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int option_count, const char** options);
hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** name);
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, std::size_t* size);
hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log);
hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, std::size_t* size);
hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code);

// NOLINTEND(readability-identifier-naming, performance-enum-size)
