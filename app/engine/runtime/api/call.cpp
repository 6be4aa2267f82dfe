#include "engine/runtime/api/call.hpp"

#include <mutex>
#include <utility>

#include "engine/checking/checker.hpp"

namespace hiplab::engine {
namespace {

thread_local Caller current_caller;
thread_local hipError_t last_error = hipSuccess;

// The engine's state is never destroyed: a program's own destructors may still call HIP.
auto& first_fault = *new std::optional<Fault>;

}  // namespace

Settings& settings() {
    static Settings& current = *new Settings;
    return current;
}

const std::optional<Fault>& last_fault() { return first_fault; }

void record_fault(Fault fault) { first_fault = std::move(fault); }

hipError_t device_status() {
    if (!last_fault()) return hipSuccess;
    switch (last_fault()->where.trap.cause) {
        case Trap::Cause::Assertion: return hipErrorAssert;
        case Trap::Cause::Stopped: return hipErrorLaunchFailure;
        default: return hipErrorIllegalAddress;
    }
}

hipError_t hip_call(const std::function<hipError_t()>& body, const char* name, const void* return_address) {
    if (is_in_call()) return body();
    static std::mutex& one_at_a_time = *new std::mutex;
    const std::scoped_lock lock(one_at_a_time);
    struct Leaving {
        ~Leaving() { current_caller = {}; }
    } const leaving;
    current_caller = {name, return_address};
    hipError_t error = hipErrorOutOfMemory;
    try {
        error = body();
    } catch (const std::bad_alloc&) {
        error = hipErrorOutOfMemory;
    }
    if (error != hipSuccess && error != hipErrorNotReady) last_error = error;
    return error;
}

Place Caller::place() const {
    if (settings().checker == nullptr && !settings().on_activity) return {};
    return find_host_place(static_cast<const char*>(return_address) - 1);
}

const Caller& caller() { return current_caller; }
bool is_in_call() { return current_caller.return_address != nullptr; }

void blame_caller(protocol::FindingKind kind, const std::string& deed, const std::string& mend,
                  protocol::Finding finding) {
    if (settings().checker == nullptr) return;
    const Place place = caller().place();
    finding.kind = kind;
    finding.file = place.file;
    finding.line = place.line;
    finding.message = deed + " " + mend;
    finding.mend = mend;
    settings().checker->record(std::move(finding));
}

std::optional<protocol::Activity> start_activity(protocol::Activity::Kind kind, std::uint64_t bytes) {
    if (!settings().on_activity) return std::nullopt;
    const Place place = caller().place();
    return protocol::Activity{
        .kind = kind, .name = caller().name, .file = place.file, .line = place.line, .bytes = bytes};
}

}  // namespace hiplab::engine

using namespace hiplab::engine;

#define HIPLAB_NAME(name, number, text) \
    case name: return #name;
#define HIPLAB_TEXT(name, number, text) \
    case name: return text;

const char* hipGetErrorName(hipError_t error) {
    switch (error) { __HIPLAB_ERRORS(HIPLAB_NAME) }
    return "hipErrorUnknown";
}

const char* hipGetErrorString(hipError_t error) {
    switch (error) { __HIPLAB_ERRORS(HIPLAB_TEXT) }
    return "unknown error";
}

hipError_t hipPeekAtLastError() { return last_error != hipSuccess ? last_error : device_status(); }

hipError_t hipGetLastError() {
    const hipError_t error = hipPeekAtLastError();
    last_error = hipSuccess;
    return error;
}
