// Random kernels, each with a model that runs all of a block's threads in lock step. Fast mode and the
// scheduler must both give the model's answer.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "engine/engine_kernel.hpp"

namespace hiplab::test {
namespace {

struct Thread {
    std::array<unsigned, 3> v;
    std::array<unsigned, 4> own{};
    bool active = true, returned = false;
};

struct BlockModel {
    std::vector<Thread> threads;
    std::vector<unsigned> shared;
    unsigned index, wavefront;

    void each(const std::function<void(Thread&, unsigned)>& action) {
        for (unsigned t = 0; t < threads.size(); ++t) {
            if (threads[t].active && !threads[t].returned) action(threads[t], t);
        }
    }

    // Runs `action` with only the threads that pass the test. Returns whether any did.
    bool where(const std::function<bool(Thread&)>& test, const std::function<void(BlockModel&)>& action) {
        std::vector<unsigned> left_out;
        bool any = false;
        each([&](Thread& thread, unsigned t) {
            thread.active = test(thread);
            any |= thread.active;
            if (!thread.active) left_out.push_back(t);
        });
        if (any) action(*this);
        for (const unsigned t : left_out) threads[t].active = true;
        return any;
    }
};

struct Code {
    std::string text;
    std::function<void(BlockModel&)> model;
};

class Generator {
public:
    Generator(unsigned seed, bool with_wavefronts) : random_(seed), with_wavefronts_(with_wavefronts) {}

    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    // In uniform code, all threads that have not returned are together, so it may hold barriers.
    Code statements(int depth, bool uniform) {
        std::vector<Code> list;
        std::string text;
        for (unsigned count = depth == 0 ? 7 : 1 + pick(3); count > 0; --count)
            text += list.emplace_back(statement(depth, uniform)).text + "\n";
        return {text, [list](BlockModel& block) {
                    for (const Code& code : list) code.model(block);
                }};
    }

private:
    Code statement(int depth, bool uniform) {
        const unsigned a = pick(3), b = pick(3), k = 1 + pick(40);
        switch (pick(depth < 3 ? 9 : 5)) {
            case 0: return own_array(a, b);
            case 1:
            case 2: return uniform ? exchange(a, b, k) : arithmetic(a, b, k);
            case 3:
                return with_wavefronts_ ? (pick(2) == 0 ? shuffle(a, b, k) : ballot(a, b))
                                        : arithmetic(a, b, k);
            case 4: return pick(5) == 0 ? early_return(a) : arithmetic(a, b, k);
            case 5: return branch(a, statements(depth + 1, false), statements(depth + 1, false));
            case 6: return divergent_loop(a, depth, statements(depth + 1, false));
            default: return uniform_loop(depth, statements(depth + 1, uniform));
        }
    }

    static Code per_thread(std::string text, const std::function<void(Thread&, unsigned)>& action) {
        return {std::move(text), [action](BlockModel& block) { block.each(action); }};
    }

    static Code arithmetic(unsigned a, unsigned b, unsigned k) {
        return per_thread(fmt::format("v{0} = v{0} * 33 + v{1} / {2} + t;", a, b, k),
                          [=](Thread& me, unsigned t) { me.v[a] = me.v[a] * 33 + me.v[b] / k + t; });
    }

    static Code own_array(unsigned a, unsigned b) {
        return per_thread(fmt::format("own[v{0} % 4] += v{1}; v{1} ^= own[t % 4];", a, b),
                          [=](Thread& me, unsigned t) {
                              me.own[me.v[a] % 4] += me.v[b];
                              me.v[b] ^= me.own[t % 4];
                          });
    }

    static Code early_return(unsigned a) {
        return per_thread(fmt::format("if (v{} % 11 == 0) {{ *out = v0 + v1 + v2; return; }}", a),
                          [=](Thread& me, unsigned) { me.returned = me.v[a] % 11 == 0; });
    }

    static Code exchange(unsigned a, unsigned b, unsigned k) {
        return {fmt::format("shared[t] = v{}; __syncthreads(); v{} += shared[(t + {}) % n]; __syncthreads();",
                            a, b, k),
                [=](BlockModel& block) {
                    block.each([&](Thread& me, unsigned t) { block.shared[t] = me.v[a]; });
                    block.each([&](Thread& me, unsigned t) {
                        me.v[b] += block.shared[(t + k) % block.threads.size()];
                    });
                }};
    }

    static Code shuffle(unsigned a, unsigned b, unsigned k) {
        return {fmt::format("v{} += __shfl(v{}, t + {});", a, b, k), [=](BlockModel& block) {
                    std::vector<unsigned> offered(block.threads.size() + 64);
                    block.each([&](Thread& me, unsigned t) { offered[t] = me.v[b]; });
                    block.each([&](Thread& me, unsigned t) {
                        me.v[a] += offered[t - t % block.wavefront + (t + k) % block.wavefront];
                    });
                }};
    }

    static Code ballot(unsigned a, unsigned b) {
        return {fmt::format("v{} += __ballot(v{} & 4) % 1000003;", a, b), [=](BlockModel& block) {
                    std::vector<std::uint64_t> votes(block.threads.size());
                    block.each([&](Thread& me, unsigned t) {
                        votes[t / block.wavefront] |= std::uint64_t{(me.v[b] & 4) != 0} << t % block.wavefront;
                    });
                    block.each([&](Thread& me, unsigned t) {
                        me.v[a] += static_cast<unsigned>(votes[t / block.wavefront] % 1000003);
                    });
                }};
    }

    static Code branch(unsigned a, const Code& yes, const Code& no) {
        return {fmt::format("if (v{} & 2) {{\n{}}} else {{\n{}}}", a, yes.text, no.text),
                [=](BlockModel& block) {
                    const std::vector<Thread> before = block.threads;
                    const auto taken = [&](Thread& me) {
                        return (before[static_cast<std::size_t>(&me - block.threads.data())].v[a] & 2) != 0;
                    };
                    block.where(taken, yes.model);
                    block.where(std::not_fn(taken), no.model);
                }};
    }

    static Code divergent_loop(unsigned a, int depth, const Code& body) {
        return {fmt::format("for (unsigned i{0} = v{1} % 4; i{0} > 0; --i{0}) {{\n{2}}}", depth, a, body.text),
                [=](BlockModel& block) {
                    const std::vector<Thread> before = block.threads;
                    for (unsigned turn = 0; turn < 4; ++turn) {
                        block.where(
                            [&](Thread& me) {
                                return turn <
                                       before[static_cast<std::size_t>(&me - block.threads.data())].v[a] % 4;
                            },
                            body.model);
                    }
                }};
    }

    static Code uniform_loop(int depth, const Code& body) {
        return {fmt::format("for (unsigned i{0} = 0; i{0} <= block % 3; ++i{0}) {{\n{1}}}", depth, body.text),
                [=](BlockModel& block) {
                    for (unsigned turn = 0; turn <= block.index % 3; ++turn) body.model(block);
                }};
    }

    std::mt19937 random_;
    bool with_wavefronts_;
};

std::string kernel_around(const Code& body) {
    return R"(__global__ void test(int* data) {
__shared__ unsigned shared[1024];
const unsigned n = blockDim.x * blockDim.y * blockDim.z;
const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
int* out = data + block * n + t;
unsigned v0 = *out, v1 = t, v2 = block, own[4] = {};
shared[t] = 0;
)" + body.text +
           "*out = v0 + v1 + v2;\n}\n";
}

std::vector<int> run_model(const Code& body, std::vector<int> data, unsigned threads, unsigned wavefront) {
    for (unsigned index = 0; index < data.size() / threads; ++index) {
        int* own = data.data() + std::size_t{index} * threads;
        BlockModel block{{}, std::vector<unsigned>(threads), index, wavefront};
        for (unsigned t = 0; t < threads; ++t)
            block.threads.push_back({{static_cast<unsigned>(own[t]), t, index}});
        body.model(block);
        for (const Thread& thread : block.threads)
            *own++ = static_cast<int>(thread.v[0] + thread.v[1] + thread.v[2]);
    }
    return data;
}

void try_seeds(bool with_wavefronts, std::initializer_list<engine::Mode> modes) {
    for (unsigned seed = 0; seed < 25; ++seed) {
        Generator generator(seed, with_wavefronts);
        const Code body = generator.statements(0, true);
        const unsigned wavefront = seed % 2 == 0 ? 32 : 64;
        for (const engine::Mode mode : modes) {
            const EngineKernel kernel(kernel_around(body), mode, wavefront);
            for (const engine::Index block :
                 {engine::Index{1 + generator.pick(200), 1, 1},
                  {1 + generator.pick(20), 1 + generator.pick(9), 1 + generator.pick(3)}}) {
                const unsigned threads = block.x * block.y * block.z;
                std::vector<int> data(std::size_t{threads} * 12);
                for (int& value : data) value = static_cast<int>(generator.pick(1000000));
                ASSERT_TRUE(kernel.run(data, {3, 2, 2}, block) == run_model(body, data, threads, wavefront))
                    << "seed " << seed << ", " << threads << " threads\n"
                    << kernel_around(body);
            }
        }
    }
}

TEST(EngineOnGeneratedKernels, WithBarriers) {
    try_seeds(false, {engine::Mode::Fast, engine::Mode::Scheduler, engine::Mode::Lockstep});
}

TEST(EngineOnGeneratedKernels, WithShufflesAndVotesUnderDivergence) { try_seeds(true, {engine::Mode::Fast}); }

}  // namespace
}  // namespace hiplab::test
