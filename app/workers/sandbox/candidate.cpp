// Runs a submission under the checker and the meter, on one core. It is told no answer and gives no verdict.
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>

#include <algorithm>
#include "base/os/files.hpp"
#include "base/units.hpp"
#include "engine/checking/checker.hpp"
#include "engine/clang.hpp"
#include "engine/counting/tally.hpp"
#include "engine/counting/watching.hpp"
#include "engine/meter.hpp"
#include "engine/runtime/module.hpp"
#include "engine/standby.hpp"
#include "protocol/limits.hpp"
#include "workers/runner/host/diagnostics.hpp"
#include "workers/runner/kernels.hpp"
#include "workers/runner/platform/cpu_stage.hpp"
#include "workers/runner/workspace.hpp"
#include "workers/sandbox/parts.hpp"

namespace hiplab::sandbox {
namespace {

using engine::Mode;
using protocol::Attempt;
using protocol::Finding;
using protocol::FindingKind;
using protocol::Question;

// Counting adds instructions of its own to a kernel that is already known to end.
constexpr std::uint64_t counting_allowance = 50;

void tell(const Attempt& attempt) { std::cout << encode(attempt) << std::flush; }

engine::Index index_of(protocol::Dim3 shape) { return {shape.x, shape.y, shape.z}; }

// What kernels print is kept here, up to its size, and never reaches the transcript's stream.
class Printer {
public:
    Printer() { stdout = fmemopen(text_.data(), text_.size(), "w"); }

    std::string take() {
        std::fflush(stdout);
        std::string printed = text_.substr(0, static_cast<std::size_t>(std::ftell(stdout)));
        std::rewind(stdout);
        return printed;
    }

private:
    std::string text_ = std::string(protocol::most_printed_bytes, '\0');
};

// One run of all of a question's launches, on buffers of its own.
class Run {
public:
    Run(const Question& question, const runner::LoadedKernel& kernel, std::uint8_t poison)
        : question_(question), kernel_(kernel), problem_{question.buffers}, stage_(problem_, false, {}) {
        for (std::size_t i = 0; i < question.buffers.size(); ++i) {
            if (starts_unset(i)) std::memset(stage_.addresses[i], poison, question.buffers[i].bytes());
        }
    }

    std::vector<Finding> check() {
        engine::Checker checker;
        for (std::size_t i = 0; i < stage_.buffers.size(); ++i) {
            checker.add({engine::Region::Kind::Device, stage_.buffers[i], engine::gap_size()});
            if (!starts_unset(i)) checker.excuse_unset(stage_.addresses[i]);
        }
        const std::optional<Finding> stop =
            launch_all(Mode::Check, question_.call.rounds,
                       [&](const engine::GridLaunch& launch) { return checker.run(launch, {}); });
        std::vector<Finding> findings = checker.report().findings;
        // A fault most likely follows from what was found before.
        if (stop && (findings.empty() || stop->kind == FindingKind::Timeout)) findings.push_back(*stop);
        return findings;
    }

    std::optional<Finding> count(protocol::Profile& sum) {
        return launch_all(Mode::CountWritten, question_.call.rounds, [&](const engine::GridLaunch& launch) {
            engine::Tally tally(*launch.kernel, stage_.buffers);
            engine::SingleWorker worker(launch, tally);
            protocol::Profile part{.blocks = volume_of(launch.grid)};
            engine::Outcome fault;
            while (!fault && part.blocks_counted < part.blocks)
                fault = worker.run(engine::index_of(part.blocks_counted++, launch.grid));
            tally.add_to(part, 1);
            sum.add(part);
            return fault;
        });
    }

    std::optional<Finding> sample(std::vector<protocol::Demand>& demands) {
        return launch_all(Mode::CountCompiled, 1, [&](const engine::GridLaunch& launch) {
            return engine::sample_launch(launch, stage_.buffers, demands.emplace_back());
        });
    }

    std::vector<Bytes> outputs() const {
        const std::vector<void*> addresses = addresses_in(question_.call.rounds - 1);
        std::vector<Bytes> copies;
        for (std::size_t i = 0; i < addresses.size(); ++i) {
            if (question_.buffers[i].role != protocol::Role::Output) continue;
            Bytes& copy = copies.emplace_back(question_.buffers[i].bytes());
            std::memcpy(copy.data(), addresses[i], copy.size());
        }
        return copies;
    }

private:
    bool starts_unset(std::size_t buffer) const {
        return !is_input(question_.buffers[buffer].role) &&
               question_.buffers[buffer].start == protocol::Buffer::unset;
    }

    std::vector<void*> addresses_in(std::uint32_t round) const {
        std::vector<void*> addresses = stage_.addresses;
        const std::vector<std::uint32_t>& swap = question_.call.swap;
        if (!swap.empty() && round % 2 == 1) std::swap(addresses.at(swap.at(0)), addresses.at(swap.at(1)));
        return addresses;
    }

    // Gives what stopped them, if anything did.
    std::optional<Finding> launch_all(Mode mode, std::uint32_t rounds, const engine::Watcher& run) {
        const bool is_checking = mode == Mode::Check;
        const std::uint64_t limit = question_.step_limit;
        engine::meter() = {
            .is_on = true,
            .limit =
                is_checking ? limit : std::min(limit, UINT64_MAX / counting_allowance) * counting_allowance};
        for (const protocol::Constant& constant : question_.call.constants) fill(constant);
        for (std::uint32_t round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < question_.call.passes.size(); ++i) {
                const protocol::Pass& pass = question_.call.passes[i];
                const engine::Kernel& kernel = kernel_.functions[i]->kernel(mode);
                if (std::optional<Finding> refusal = find_refusal(pass, kernel)) return refusal;
                const std::vector<std::byte> arguments =
                    runner::pack(pass.kernel.arguments, addresses_in(round));
                const std::uint64_t shuffle =
                    is_checking && question_.shuffle ? *question_.shuffle + std::uint64_t{1} : 0;
                if (const engine::Outcome fault = run({&kernel, index_of(pass.grid), index_of(pass.block),
                                                       arguments, pass.shared_bytes, shuffle}))
                    return explain(*fault, mode);
            }
        }
        return std::nullopt;
    }

    void fill(const protocol::Constant& constant) const {
        const Bytes& values = question_.buffers.at(constant.buffer).pixels;
        runner::platform::fill_variable(kernel_.module.get(), constant.symbol, values.data(), values.size());
    }

    static std::optional<Finding> find_refusal(const protocol::Pass& pass, const engine::Kernel& kernel) {
        constexpr std::uint32_t threads = engine::max_block_threads;
        constexpr protocol::Limits limits{threads,
                                          {threads, threads, threads},
                                          {engine::max_grid.x, engine::max_grid.y, engine::max_grid.z},
                                          UINT32_MAX,
                                          engine::max_shared_bytes};
        return find_broken_limit(shape_of(pass), limits, {kernel.max_threads, kernel.shared_bytes});
    }

    Finding explain(const engine::GridFault& fault, Mode mode) const {
        if (engine::meter().has_run_out()) {
            return {FindingKind::Timeout, engine::meter().line,
                    fmt::format("The kernel was still running after {}, far more than the task needs. Does "
                                "one of its loops never end, or do its threads repeat each other's work?",
                                format_count(engine::meter().limit, "step"))};
        }
        std::vector<engine::NamedBuffer> buffers;
        for (const protocol::Buffer& buffer : question_.buffers) {
            buffers.push_back({buffer.name, stage_.addresses[buffers.size()], buffer.bytes(),
                               with_element_type(buffer.type, [](auto element) { return sizeof element; })});
        }
        const engine::Trap& trap = fault.trap;
        const std::uint32_t line =
            trap.line != 0 ? trap.line : kernel_.module->program(mode).line_at(trap.instruction);
        return engine::explain_fault({fault, line, trap.condition != nullptr ? trap.condition : ""}, buffers);
    }

    const Question& question_;
    const runner::LoadedKernel& kernel_;
    const protocol::Problem problem_;
    runner::Stage stage_;
};

bool needs_second_poison(const Question& question, const std::vector<Bytes>& outputs) {
    std::size_t next = 0;
    return std::ranges::any_of(question.buffers, [&](const protocol::Buffer& buffer) {
        return buffer.role == protocol::Role::Output &&
               runner::any_poison_survives(buffer, {0, outputs[next++]});
    });
}

Attempt answer(const Question& question, const runner::LoadedKernel& kernel, Printer& printer) {
    printer.take();
    Run first(question, kernel, runner::first_poison);
    Attempt attempt{.findings = first.check(), .steps = engine::meter().steps, .printed = printer.take()};
    if (!attempt.findings.empty()) return attempt;
    attempt.firsts = first.outputs();
    if (needs_second_poison(question, attempt.firsts)) {
        Run second(question, kernel, runner::second_poison);
        attempt.findings = second.check();
        attempt.seconds = second.outputs();
    }
    std::optional<Finding> stop;
    if (question.wants_counts) {
        // This run's answer is compared too, or a kernel could meet a budget by idling while it is counted.
        Run counted(question, kernel, runner::first_poison);
        stop = counted.count(attempt.counts.emplace());
        if (attempt.seconds.empty()) attempt.seconds = std::move(attempt.firsts);
        attempt.firsts = counted.outputs();
    }
    if (question.wants_demands && !stop) stop = Run(question, kernel, 0).sample(attempt.demands);
    if (stop) attempt.findings.push_back(*stop);
    return attempt;
}

std::vector<Finding> explain_crash(std::vector<Finding> errors) {
    if (!errors.back().message.starts_with("clang frontend command failed")) return errors;
    return {{FindingKind::CompileError, 0,
             "The compiler crashed on this file. Does it need more than the sandbox's 1 GiB of memory?"}};
}

// All machine code is made before any runs, since none can be made afterwards.
class Kernels {
public:
    // Gives the errors.
    std::vector<Finding> add(const Question& question, const std::string& source) {
        protocol::KernelCall call = question.call;
        call.source = source;
        engine::settings().wavefront = question.wavefront;
        const runner::LoadedKernel& kernel = caches_[{question.wavefront, call.defines}].load(
            call, question.buffers, engine::architecture_with(question.wavefront));
        if (!kernel.errors.empty()) return explain_crash(kernel.errors);
        for (const protocol::Constant& constant : call.constants) {
            const protocol::Buffer& buffer = question.buffers.at(constant.buffer);
            if (!runner::platform::fill_variable(kernel.module.get(), constant.symbol, buffer.pixels.data(),
                                                 buffer.bytes()))
                return {runner::missing_constant(constant, buffer)};
        }
        if (question.wants_counts) kernel.module->program(Mode::CountWritten);
        if (question.wants_demands) kernel.module->program(Mode::CountCompiled);
        by_question.push_back(&kernel);
        return {};
    }

    std::vector<const runner::LoadedKernel*> by_question;

private:
    // Each holds one kernel, so none is ever dropped.
    std::map<std::pair<std::uint32_t, std::vector<std::string>>, runner::KernelCache> caches_;
};

}  // namespace

void sit(const protocol::Exam& exam) {
    for (const auto& [name, text] : exam.script.headers) {
        create_directories(std::filesystem::absolute(name).parent_path());
        write_file(name, text);
    }
    engine::settings().mode = Mode::Check;
    engine::meter().is_on = true;
    engine::Standby::is_wanted = false;
    Kernels kernels;
    for (const Question& question : exam.questions) {
        if (std::vector<Finding> errors = kernels.add(question, exam.script.source); !errors.empty())
            return tell({std::move(errors)});
    }
    Printer printer;
    give_up_system_calls();
    tell({});
    for (std::size_t i = 0; i < exam.questions.size(); ++i) {
        const Attempt attempt = answer(exam.questions[i], *kernels.by_question[i], printer);
        tell(attempt);
        // It would most likely use up every other question's steps too.
        if (std::ranges::count(attempt.findings, FindingKind::Timeout, &Finding::kind) > 0) break;
    }
    // The engine's destructors would need system calls.
    _exit(0);
}

}  // namespace hiplab::sandbox
