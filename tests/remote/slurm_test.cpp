// --via srun, against a real Slurm with one GPU to give.
#include <csignal>

#include "cli/outcome.hpp"
#include "remote/servers.hpp"
#include "support/background.hpp"

namespace hiplab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Slurm = Cluster;

constexpr const char* srun = "srun --gpus=1";

TEST_F(Slurm, ALaunchIsOneJobWithOrWithoutSsh) {
    const Outcome alone(run_hiplab({"launch", "sobel", "--json", "--via", srun, "--output", folder / "out.png"},
                                   {"SLURM_NTASKS=2"}));
    EXPECT_EQ(alone.json.at("correct"), true) << alone.errors;
    give_runner("ben");
    const Outcome both(run_hiplab(small_launch({"--remote", "ben@gpu", "--via", srun})));
    EXPECT_EQ(both.json.at("correct"), true) << both.errors;
    EXPECT_EQ(await_jobs(""), "");
    EXPECT_EQ(shell("squeue --noheader --states=all --sort=i --format='%j %u %C'"),
              "hiplab root 1\nhiplab ben 1");
}

TEST_F(Slurm, ItsRefusalsAndItsCancellingAreReported) {
    const test::Run refused = run_hiplab({"devices", "--remote", "gpu", "--via", "srun --partition=none"});
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.errors, AllOf(HasSubstr("did not start"), HasSubstr("Invalid partition")));
    const test::Run labelled = run_hiplab({"devices", "--via", "srun --label"});
    EXPECT_EQ(labelled.status, 3);
    EXPECT_THAT(labelled.errors, HasSubstr("--label"));

    Background client(small_launch({"--via", srun, "--kernel", endless_kernel(), "--timeout", "500"}));
    ASSERT_TRUE(eventually(is_device_taken));
    shell("scancel --name=hiplab");
    const test::Run cancelled = client.finish();
    EXPECT_EQ(cancelled.status, 3);
    EXPECT_THAT(cancelled.errors, AllOf(HasSubstr("has dropped: the Slurm job was ended"),
                                        testing::ContainsRegex("CANCELLED|Terminated")));
}

TEST_F(Slurm, AClientWaitsInTheQueueAndLeavesItHoweverItEnds) {
    hold_gpu();
    for (const Words& route : {Words{"--via", srun}, Words{"--remote", "gpu", "--via", srun}}) {
        for (const int signal : {SIGINT, SIGKILL}) {
            Background client(small_launch(route));
            EXPECT_THAT(client.await("queue"), HasSubstr("waiting in the queue"));
            EXPECT_EQ(jobs(), "RUNNING PENDING");
            client.signal("hiplab", signal);
            ASSERT_EQ(await_jobs("RUNNING"), "RUNNING");
        }
    }
    Background patient(small_launch({"--remote", "gpu", "--via", srun}));
    EXPECT_THAT(patient.await("queue"), HasSubstr("waiting in the queue at gpu"));
    free_gpu();
    EXPECT_EQ(Outcome(patient.finish()).json.at("correct"), true);
}

TEST_F(Slurm, TheAllocationGoesBackWhenTheLaptopVanishesInMidKernel) {
    const Words endless =
        small_launch({"--remote", "gpu", "--via", srun, "--kernel", endless_kernel(), "--timeout", "500"});
    // A stopped ssh is a laptop with its lid shut: the connection stays open, and nothing comes.
    for (const int signal : {SIGKILL, SIGSTOP}) {
        Background client(endless);
        ASSERT_TRUE(eventually(is_device_taken));
        EXPECT_EQ(jobs(), "RUNNING");
        client.signal("hiplab", SIGSTOP);
        client.signal("ssh", signal);
        EXPECT_EQ(await_jobs(""), "");
        EXPECT_FALSE(is_device_taken());
        client.signal("hiplab", SIGCONT);
        EXPECT_THAT(client.finish().errors, HasSubstr("the link to gpu has dropped"));
    }
}

}  // namespace
}  // namespace hiplab::test
