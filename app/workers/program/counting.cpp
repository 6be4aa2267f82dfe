// A launch is counted in a copy of the process, so that what it writes there changes nothing.
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/descriptor.hpp"
#include "base/stopwatch.hpp"
#include "engine/counting/watching.hpp"
#include "engine/runtime/allocations.hpp"
#include "engine/runtime/module.hpp"
#include "protocol/codec.hpp"
#include "workers/program/parts.hpp"

namespace hiplab::program {
namespace {

// Counting stops after this many launches or seconds, and a launch of more instructions is sampled.
constexpr int most_launches = 300;
constexpr double most_seconds = 10, most_instructions = 5e6;
constexpr std::size_t most_buffers = 500;

// `work` fills in the activity, and returns whether it could.
void in_a_copy(protocol::Activity& activity, const std::function<bool()>& work) {
    Pipe pipe;
    const pid_t copy = fork();
    if (copy == 0) {
        close(STDOUT_FILENO);
        alarm(static_cast<unsigned>(most_seconds));
        const std::string bytes = work() ? to_bytes(activity) : "";
        _exit(pipe.writer.write_all(bytes.data(), bytes.size()) ? 0 : 1);
    }
    pipe.writer.close();
    std::string bytes;
    std::array<char, 4096> chunk{};
    while (const std::size_t size = pipe.reader.read_some(chunk.data(), chunk.size()))
        bytes.append(chunk.data(), size);
    if (copy > 0) waitpid(copy, nullptr, 0);
    for (const auto& counted : protocol::each_from_bytes<protocol::Activity>(bytes)) activity = counted;
}

}  // namespace

void count(const ihipModuleSymbol_t* function, engine::GridLaunch launch, protocol::Activity& activity) {
    static int launches = 0;
    static double seconds = 0;
    engine::Buffers buffers = engine::list_allocations();
    std::erase_if(buffers, [](std::span<const std::byte> memory) {
        return engine::locate(memory.data()).kind == engine::MemoryKind::Variable;
    });
    if (++launches > most_launches || seconds > most_seconds || buffers.size() > most_buffers) return;
    const Stopwatch stopwatch;
    launch.shuffle = 0;

    launch.kernel = &function->kernel(engine::Mode::CountCompiled);
    in_a_copy(activity, [&] {
        if (sample_launch(launch, buffers, activity.demand.emplace())) return false;
        std::erase_if(activity.demand->traffic,
                      [](const protocol::Traffic& traffic) { return traffic.in_block == 0; });
        return true;
    });
    if (activity.demand) {
        launch.kernel = &function->kernel(engine::Mode::CountWritten);
        in_a_copy(activity, [&] {
            if (activity.demand->profile.total.instructions <= most_instructions)
                return !count_on_one_core(launch, buffers, activity.profile.emplace());
            protocol::Demand sample;
            if (sample_launch(launch, buffers, sample)) return false;
            activity.profile = sample.profile;
            return true;
        });
    }
    seconds += stopwatch.seconds();
}

}  // namespace hiplab::program
