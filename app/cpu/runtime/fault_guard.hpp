// Catches the signals that a faulty kernel raises, so that the launch fails and the process lives to say why.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace hiplab::cpu {

struct Trap {
    enum class Cause : std::uint8_t { Read, Write, Access, Misaligned, Stopped, Assertion };

    Cause cause = Cause::Stopped;
    std::uintptr_t address = 0, instruction = 0;
    const char* condition = nullptr;  // Of a failed assertion, as is the line.
    std::uint32_t line = 0;
};

// A trap skips destructors, so `body` must own nothing.
std::optional<Trap> run_guarded(const std::function<void()>& body);

// Ends the guarded code that calls it.
[[noreturn]] void fail_assertion(const char* condition, std::uint32_t line);

}  // namespace hiplab::cpu
