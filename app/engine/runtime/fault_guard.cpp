#include "engine/runtime/fault_guard.hpp"

#include <ucontext.h>

#include <csetjmp>
#include <csignal>
#include <mutex>

namespace hiplab::engine {
namespace {

struct Guard {
    sigjmp_buf landing;
    Trap trap;
    bool armed;
};
thread_local Guard guard;
void (*other_handler)(const Trap&, int) = nullptr;

void on_signal(int number, siginfo_t* info, void* context) {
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
    if (guard.armed && info->si_code > 0) siglongjmp(guard.landing, 1);
    // Not a kernel's doing, so the process ends as it would have.
    std::signal(number, SIG_DFL);
    if (other_handler != nullptr && info->si_code > 0) other_handler(guard.trap, number);
    std::raise(number);
}

void prepare_thread() {
    static std::once_flag installed;
    std::call_once(installed, [] {
        struct sigaction action{};
        action.sa_sigaction = on_signal;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
        for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE}) sigaction(number, &action, nullptr);
    });
    // Runaway recursion leaves no room on the thread's own stack for the handler. This one is never freed:
    // kernels may still run while the process exits, after a thread's own variables are gone.
    thread_local stack_t stack{.ss_size = std::size_t{256} << 10};
    if (stack.ss_sp != nullptr) return;
    stack.ss_sp = new char[stack.ss_size];
    sigaltstack(&stack, nullptr);
}

}  // namespace

void catch_other_traps(void (*handler)(const Trap&, int)) {
    other_handler = handler;
    prepare_thread();
}

std::optional<Trap> run_guarded(const std::function<void()>& body) {
    prepare_thread();
    if (sigsetjmp(guard.landing, 0) != 0) {
        guard.armed = false;
        return guard.trap;
    }
    guard.armed = true;
    body();
    guard.armed = false;
    return std::nullopt;
}

void stop_kernel() {
    guard.trap = {};
    siglongjmp(guard.landing, 1);
}

void fail_assertion(const char* condition, std::uint32_t line) {
    guard.trap = {.cause = Trap::Cause::Assertion, .condition = condition, .line = line};
    siglongjmp(guard.landing, 1);
}

}  // namespace hiplab::engine
