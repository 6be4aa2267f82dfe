#include "remote/servers.hpp"

#include <fcntl.h>

#include <thread>

#include "base/os/files.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"
#include "lab/remote/tunnel.hpp"

namespace hiplab::test {

namespace fs = std::filesystem;

void Cluster::SetUp() {
    ASSERT_NE(std::getenv("CLUSTER"), nullptr) << "Start these tests with tests/remote/run.";
    // Root must leave nothing in the build folder.
    setenv("XDG_CACHE_HOME", (home("root") / ".cache").c_str(), 1);
    setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1);
    give_runner("root");
}

fs::path Cluster::home(const std::string& user) { return fs::path(std::getenv("CLUSTER")) / user; }

// They are copies, since the checkout may be closed to other users.
void Cluster::give_runner(const std::string& user) {
    const fs::path top = home(user) / lab::runner_folder();
    fs::create_directories(top / "bin");
    fs::create_directories(top / "share/hiplab");
    for (const char* program : {"hiplab-relay", "hiplab-runner-cpu"})
        fs::copy(program_folder() / program, top / "bin");
    fs::copy(data_folder() / "engine", top / "share/hiplab/engine", fs::copy_options::recursive);
    shell("chown -R " + user + " ~" + user);
}

void Cluster::configure_ssh(const std::string& lines) {
    const fs::path file = home("root") / ".ssh/config";
    write_file(file, lines + "\n" + read_bytes(file));
}

std::string Cluster::shell(const std::string& script) {
    const CommandResult result = run_command({"bash", "-ec", script});
    if (!result.ending.succeeded()) throw std::runtime_error(script + ": " + result.errors);
    return std::string(trim(result.output));
}

std::string Cluster::jobs() { return shell("echo $(squeue --noheader --sort=i --format=%T)"); }

std::string Cluster::await_jobs(const std::string& states) {
    std::string latest;
    eventually([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        return (latest = jobs()) == states;
    });
    return latest;
}

void Cluster::hold_gpu() {
    shell("sbatch --gpus=1 --job-name=holder --output=/dev/null --wrap 'sleep 600'");
    ASSERT_EQ(await_jobs("RUNNING"), "RUNNING");
}

void Cluster::free_gpu() { shell("scancel --name=holder"); }

bool Cluster::is_device_taken() {
    for (const fs::directory_entry& entry : fs::directory_iterator(std::getenv("HIPLAB_TURNS"))) {
        const Descriptor file(open(entry.path().c_str(), O_RDONLY | O_CLOEXEC));
        struct flock any{.l_type = F_WRLCK};
        if (fcntl(file.get(), F_OFD_GETLK, &any) == 0 && any.l_type != F_UNLCK) return true;
    }
    return false;
}

Words Cluster::small_launch(Words arguments) {
    arguments.insert(arguments.begin(), {"launch", "vector-add", "--size", "1000", "--json"});
    return arguments;
}

}  // namespace hiplab::test
