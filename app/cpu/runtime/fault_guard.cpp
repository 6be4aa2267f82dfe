#include "cpu/runtime/fault_guard.hpp"

#include <ucontext.h>

#include <csetjmp>
#include <csignal>
#include <mutex>
#include <vector>

namespace hiplab::cpu {
namespace {

struct Guard {
    sigjmp_buf landing;
    Trap trap;
    bool armed;
};
thread_local Guard guard;

void on_signal(int number, siginfo_t* info, void* context) {
    if (!guard.armed || info->si_code <= 0) {
        // Not a kernel's doing, so the process ends as it would have.
        std::signal(number, SIG_DFL);
        std::raise(number);
        return;
    }
    guard.trap = {.address = reinterpret_cast<std::uintptr_t>(info->si_addr)};
    const bool touched_memory = number == SIGSEGV || number == SIGBUS;
    if (touched_memory) guard.trap.cause = Trap::Cause::Access;
    const mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
    guard.trap.instruction = static_cast<std::uintptr_t>(machine.gregs[REG_RIP]);
    if (info->si_code == SI_KERNEL) {
        guard.trap.cause = Trap::Cause::Misaligned;
    } else if (touched_memory) {
        guard.trap.cause = (machine.gregs[REG_ERR] & 2) != 0 ? Trap::Cause::Write : Trap::Cause::Read;
    }
#elif defined(__aarch64__)
    guard.trap.instruction = machine.pc;
#endif
    siglongjmp(guard.landing, 1);
}

void install_handlers() {
    struct sigaction action{};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE}) sigaction(number, &action, nullptr);
}

// Runaway recursion leaves no room on the thread's own stack for the handler.
class HandlerStack {
public:
    HandlerStack() {
        const stack_t stack{.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()};
        sigaltstack(&stack, nullptr);
    }

private:
    std::vector<char> memory_ = std::vector<char>(std::size_t{64} << 10);
};

}  // namespace

std::optional<Trap> run_guarded(const std::function<void()>& body) {
    static std::once_flag installed;
    std::call_once(installed, install_handlers);
    thread_local const HandlerStack stack;

    if (sigsetjmp(guard.landing, 0) != 0) {
        guard.armed = false;
        return guard.trap;
    }
    guard.armed = true;
    body();
    guard.armed = false;
    return std::nullopt;
}

void fail_assertion(const char* condition, std::uint32_t line) {
    guard.trap = {.cause = Trap::Cause::Assertion, .condition = condition, .line = line};
    siglongjmp(guard.landing, 1);
}

}  // namespace hiplab::cpu
