// Runs the built hiplab as a user would.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace hiplab::test {

using Words = std::vector<std::string>;

// "cpu", unless HIPLAB_TEST_DEVICE names a GPU to run the same tests on.
std::string device();
std::string hiplab_path();

struct Run {
    int status = 0;  // Negative for a signal.
    std::string output, errors;
};

// `environment` holds NAME=VALUE settings.
Run run_hiplab(const Words& arguments, const Words& environment = {});
// `hiplab launch` with --json, on the tests' device.
Run launch(Words arguments);

// The living processes of this name, such as "hiplab-runner", whose environment has this NAME=VALUE.
std::vector<pid_t> find_processes(const std::string& name, const std::string& setting);

}  // namespace hiplab::test
