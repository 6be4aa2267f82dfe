// All that differs between ROCm, CUDA and the CPU engine. Each runner is built with one file that defines
// these.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "protocol/messages.hpp"
#include "runner/hip.hpp"

namespace hiplab::runner::platform {

std::string sdk();
// Why hipGetDeviceCount found nothing, for a user to read.
std::string explain_absence(hipError_t error);
std::string architecture(const hipDeviceProp_t& properties);
// Fills in what one compute unit can hold, besides threads.
void describe_unit(const hipDeviceProp_t& properties, protocol::DeviceInfo& info);
// The most threads that a grid may have along one axis.
std::uint64_t axis_thread_limit();

std::vector<std::string> compile_options(const std::string& architecture);
// What must come before a learner's source, which it may change as long as every line keeps its number.
std::string prepare_source(std::string& source);
// The compiler of the serial loop.
std::string host_compiler();

// c = a × b, for n×n row-major matrices in device memory.
using Gemm = std::function<void(const float* a, const float* b, float* c, int n)>;
// Throws MachineError if the library is not installed.
Gemm load_gemm();

}  // namespace hiplab::runner::platform

// What only the CPU engine can do or tell. On a GPU these do nothing.
namespace hiplab::runner::extension {

using ProgressListener = std::function<void(std::uint64_t blocks_done, std::uint64_t blocks)>;

void configure(const protocol::LaunchOptions& options, const ProgressListener& listener);
// Tells apart kernels that were compiled from one source in different ways.
std::string compile_settings();

// Compiles the kernel and runs it to its end, with the problem's buffers at these addresses.
using RunKernel = std::function<void(const std::vector<void*>&)>;
protocol::Insight inspect(const protocol::Inspection& inspection, const protocol::Problem& problem,
                          const protocol::KernelCall& call, const RunKernel& run);

// `addresses` are those of the problem's buffers on the device.
std::optional<protocol::Finding> explain_fault(const protocol::Problem& problem,
                                               const std::vector<void*>& addresses);

}  // namespace hiplab::runner::extension
