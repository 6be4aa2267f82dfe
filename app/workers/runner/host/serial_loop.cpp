#include "workers/runner/host/serial_loop.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "base/errors.hpp"
#include "base/os/files.hpp"
#include "base/os/host.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"

namespace hiplab::runner {
namespace {

namespace fs = std::filesystem;

SharedLibrary build(const std::string& source, const std::string& compiler) {
    std::vector<std::string> command{
        compiler,          "-x",      "c++",   "-std=c++17", "-O3", "-march=native",
        "-fno-math-errno", "-shared", "-fPIC", "-"};
    // The code is for this processor, and a lab's computers may share one home folder.
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    const std::size_t key =
        std::hash<std::string>()(join(command, " ") + host.data() + host_processor_name() + source);
    const fs::path cached = cache_folder() / fmt::format("loop-{:016x}.so", key);
    try {
        return SharedLibrary({cached});
    } catch (const MachineError&) {
        const ScratchFolder scratch;
        const fs::path built = scratch.path / cached.filename();
        command.insert(command.end(), {"-o", built});
        const CommandResult result = run_command(command, source);
        if (!result.ending.succeeded()) {
            throw MachineError(
                fmt::format("{} cannot compile the lesson's CPU loop:\n{}", compiler, trim(result.errors)));
        }
        SharedLibrary library({built});
        std::error_code ignored;  // Without a cache it is only built again next time.
        fs::rename(built, cached, ignored);
        return library;
    }
}

}  // namespace

std::string callable_source(const protocol::HostCall& call) {
    std::vector<std::string> arguments;
    for (const protocol::Argument& argument : call.function.arguments) {
        arguments.push_back(
            argument.is_buffer()
                ? fmt::format("static_cast<{}*>(buffers[{}])", name_of(argument.type), argument.buffer)
                : fmt::format("static_cast<{}>(values[{}])", name_of(argument.type), arguments.size()));
    }
    return fmt::format(
        "{}\nextern \"C\" void hiplab_loop(void* const* buffers, const double* values) {{ {}({}); }}\n",
        call.source, call.function.name, join(arguments, ", "));
}

SerialLoop::SerialLoop(const std::string& source, const std::string& compiler)
    : library_(build(source, compiler)) {}

void SerialLoop::run(const std::vector<protocol::Argument>& arguments,
                     const std::vector<void*>& buffers) const {
    std::vector<double> values;
    values.reserve(arguments.size());
    for (const protocol::Argument& argument : arguments) values.push_back(argument.value);
    library_.function<void(void* const*, const double*)>("hiplab_loop")(buffers.data(), values.data());
}

}  // namespace hiplab::runner
