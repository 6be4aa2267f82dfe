// The cluster that tests/remote/cluster has started around this test.
#pragma once

#include <gmock/gmock.h>

#include "support/fixtures.hpp"
#include "support/product.hpp"

namespace hiplab::test {

// Root has a runner set up. It is the CPU engine, which is all that the node has.
class Cluster : public testing::Test {
protected:
    void SetUp() override;

    static std::filesystem::path home(const std::string& user);
    // Where `hiplab setup` would have put it.
    static void give_runner(const std::string& user);
    // Puts lines at the top of the client's ~/.ssh/config.
    static void configure_ssh(const std::string& lines);
    // Gives its standard output, and throws if it fails.
    static std::string shell(const std::string& script);
    // The states of Slurm's jobs in the order of their coming, as in "RUNNING PENDING". Ended ones are left
    // out.
    static std::string jobs();
    // Waits for them to be these, and gives what they are in the end.
    static std::string await_jobs(const std::string& states);
    // Takes the only GPU, until `free_gpu`.
    static void hold_gpu();
    static void free_gpu();
    // Whether a launch holds the device or waits for it.
    static bool is_device_taken();

    // A vector-add launch of 1000 elements, with these arguments too.
    static Words small_launch(Words arguments);
    std::string endless_kernel() const { return folder.write("endless.hip", vector_kernel(endless_body)); }

    const TempFolder folder;
};

}  // namespace hiplab::test
