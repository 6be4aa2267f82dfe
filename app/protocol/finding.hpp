// Something wrong with the learner's code, as a value. docs/checker.md explains each kind.
#pragma once

#include <optional>

#include "protocol/problem.hpp"

namespace hiplab::protocol {

enum class FindingKind : std::uint8_t {
    CompileError,
    InvalidLaunch,
    Timeout,
    Fault,
    OutOfBounds,
    Race,
    BarrierDivergence,
    UninitializedRead,
    HostPointerOnDevice,
    DevicePointerOnHost,
    BadCopy,
    UseAfterFree,
    Note,  // Worth knowing, but no fault.
    Last = Note,
};

// As the command line spells it: "compile-error".
std::string_view name_of(FindingKind kind);

enum class AccessKind : std::uint8_t { Load, Store, Atomic, Last = Atomic };

// A thread that has a part in a finding.
struct Culprit {
    Dim3 block_idx{0, 0, 0}, thread_idx{0, 0, 0};
    std::uint64_t block = 0;  // The same two as numbers, counted with x fastest.
    std::uint32_t thread = 0;
    std::uint32_t line = 0;
};

struct Finding {
    FindingKind kind = FindingKind::Fault;
    std::uint32_t line = 0;  // 0 if no line is to blame, or none is known.
    std::string message;
    std::string detail = {};  // The compiler's or the driver's own words.

    // The checker fills in those of the rest that apply.
    std::string file = {};  // In a whole program.
    std::string variable = {};
    std::optional<std::int64_t> index = {};
    std::optional<std::uint64_t> bound = {};
    std::vector<Culprit> threads = {};  // The first to do it, and in a race the one that it collides with.
    std::uint64_t repeats = 0;          // How many more threads or calls do likewise.
    std::string mend = {};              // The likely cause and what to do. The message ends with this.
};

// What the checker has to say.
struct Report {
    std::vector<Finding> findings, notes;
};

}  // namespace hiplab::protocol
