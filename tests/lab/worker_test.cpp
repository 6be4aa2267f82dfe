#include "lab/launch/worker.hpp"

#include <gmock/gmock.h>

#include <atomic>

#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

class Working : public testing::Test {
protected:
    // Returns once it runs, which it does until it is unwanted and released.
    void start_slow_job() {
        worker.ask(
            [this] {
                is_running = true;
                eventually([this] { return worker.is_unwanted() && is_released; });
                return 0;
            },
            keep());
        ASSERT_TRUE(eventually([this] { return is_running.load(); }));
    }

    std::function<void(int)> keep() {
        return [this](int answer) { answers.push_back(answer); };
    }

    bool finishes() {
        return eventually([this] {
            worker.deliver();
            return !worker.is_busy();
        });
    }

    std::vector<int> answers;
    std::atomic<bool> is_running = false, is_released = false;
    lab::Worker worker{[] {}};
};

TEST_F(Working, OnlyTheNewestJobAnswers) {
    start_slow_job();
    for (const int number : {1, 2, 3}) worker.ask([number] { return number; }, keep());
    is_released = true;
    ASSERT_TRUE(finishes());
    EXPECT_THAT(answers, testing::ElementsAre(3));
}

TEST_F(Working, ACancelledJobSaysNothingAndTheNextOneRuns) {
    start_slow_job();
    worker.cancel();
    EXPECT_FALSE(worker.is_busy());
    is_released = true;
    worker.ask([] { return 5; }, keep());
    ASSERT_TRUE(finishes());
    EXPECT_THAT(answers, testing::ElementsAre(5));
}

TEST_F(Working, WhatAJobThrowsComesOutOfDeliver) {
    worker.start([] { throw std::runtime_error("no luck"); });
    EXPECT_EQ(message_of<std::runtime_error>([this] { finishes(); }), "no luck");
}

}  // namespace
}  // namespace hiplab::test
