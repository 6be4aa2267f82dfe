// Gangs must give what threads give one at a time, whatever the addresses, the ways and the block's shape.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "base/os/files.hpp"
#include "engine/engine_kernel.hpp"

namespace hiplab::test {
namespace {

// Each kernel reads the first `table` ints, and each block writes the `room` of its own that come after.
constexpr unsigned table = 8192, room = 4096, gang_blocks = 4;

class Writer {
public:
    explicit Writer(unsigned seed) : random_(seed) {}

    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    std::string kernel(bool has_barriers) {
        std::string body;
        for (int part = 0; part < 3; ++part) {
            body += statements(0, false);
            if (has_barriers) body += "__syncthreads();\n";
        }
        return fmt::format(R"(__global__ void test(int* data) {{
const int x = threadIdx.x, y = threadIdx.y, block = blockIdx.x;
const int n = blockDim.x * blockDim.y * blockDim.z, t = (threadIdx.z * blockDim.y + y) * blockDim.x + x;
unsigned* own = (unsigned*)data + {} + block * {};
unsigned a = data[t], b = t, c = block;
int kept = x + 5;
{}own[t] = a + b + c + data[kept];
}})",
                           table, room, body);
    }

private:
    std::string one_of(std::initializer_list<const char*> choices) {
        return fmt::format(fmt::runtime(std::data(choices)[pick(static_cast<unsigned>(choices.size()))]),
                           fmt::arg("v", variable()), fmt::arg("w", variable()), fmt::arg("k", 1 + pick(40)));
    }

    char variable() { return static_cast<char>('a' + pick(3)); }

    // Always below 2048.
    std::string index() {
        return one_of({"t + {k}",
                       "n - t",
                       "2 * t + 1",
                       "3 * x",
                       "4 * t",
                       "5 * t",
                       "t / 2",
                       "t % {k}",
                       "y",
                       "kept",
                       "max(x - {k}, 0)",
                       "min(t + 3, {k})",
                       "(unsigned char)(t + 230 + {k})",
                       "t ^ 1",
                       "t | 16",
                       "128 + (signed char)(t + 100)",
                       "{v} % 2048",
                       "x * blockDim.y + y",
                       "abs(x - {k})",
                       "(x < {k} ? x : x + 7)",
                       "(unsigned)(t - {k}) % 2048",
                       "size_t(t) + block"});
    }

    std::string condition() {
        return one_of({"{v} & 4", "x < {k}", "x > {k} / 2", "t % 3 == 0", "y & 1", "block & 1", "{v} < {w}"});
    }

    std::string statements(int depth, bool is_in_loop) {
        std::string text;
        for (unsigned count = 1 + pick(3); count > 0; --count) text += statement(depth, is_in_loop) + "\n";
        return text;
    }

    std::string statement(int depth, bool is_in_loop) {
        switch (pick(depth < 2 ? 9 : 5)) {
            case 0:
            case 1: {
                const std::string type = one_of({"int", "unsigned char", "short", "long long"});
                return fmt::format("{} += (({}*)data)[{}];", variable(), type, index());
            }
            case 2:
                return one_of({"own[512 + t] += {v};", "own[1024 + n - t] ^= {v};", "own[2048 + 2 * t] += {v};",
                               "((char*)(own + 3072))[t] += {v};", "atomicAdd(own + 4000 + {v} % 9, {w});",
                               "kept = (kept + {k}) % 2000;", "kept = {k};"});
            case 3:
                return one_of({"{v} += {w} / (x + 1);", "{v} += int({w} >> 1) % (t - {k} | 1);",
                               "{v} ^= {w} << t % 32;", "{v} += size_t({w}) * {w} / (t + 1);",
                               "{v} += size_t(t + {k}) % (block + 3);", "{v} += lroundf(sqrtf({w} % 100000));",
                               "{v} += hypotf(x, {w} % 99);", "{v} += __popc({w}) + fmodf({w} % 999, 7);",
                               "{v} = {v} * 33 + {w};"});
            case 4: {
                const std::string leave = is_in_loop ? one_of({"break", "continue", "return"}) : "++c";
                return fmt::format("if ({}) {};", condition(), leave);
            }
            case 5:
            case 6: {
                const std::string test = condition(), yes = statements(depth + 1, is_in_loop);
                return fmt::format("if ({}) {{\n{}}} else {{\n{}}}", test, yes,
                                   statements(depth + 1, is_in_loop));
            }
            case 7: {
                const std::string first = statement(depth + 1, false), second = statement(depth + 1, false);
                return fmt::format("switch (t % 5) {{ case 0: {} case 1: {} break; case 3: ++a; }}", first,
                                   second);
            }
            default: {
                const std::string turns = one_of({"{v} % 5", "block + 1", "x / 8"});
                return fmt::format("for (int i = {}; i > 0; --i) {{\nb += i;\n{}}}", turns,
                                   statements(depth + 1, true));
            }
        }
    }

    std::mt19937 random_;
};

// The number of the kernel's regions that run in gangs.
std::ptrdiff_t gang_regions(const std::string& source, const std::string& name = "test") {
    const engine::Translation translation = engine::translate(source, {}, {name}, 32);
    const engine::Program program(translation.bitcode, engine::Mode::Fast);
    return std::ranges::count_if(program.kernels().at(0).regions,
                                 [](auto* region) { return region != nullptr; });
}

TEST(Gangs, GiveWhatThreadsGiveAlone) {
    constexpr unsigned seeds = 24;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        Writer writer(seed);
        const std::string source = writer.kernel(seed % 2 == 0);
        const EngineKernel together(source, engine::Mode::Fast), alone(source, engine::Mode::Scheduler);
        std::vector<int> data(table + gang_blocks * room);
        for (int& value : data) value = static_cast<int>(writer.pick(1U << 31));
        for (const engine::Index block : {engine::Index{256, 1, 1},
                                          {16, 16, 1},
                                          {1 + writer.pick(250), 1, 1},
                                          {1 + writer.pick(20), 1 + writer.pick(6), 1 + writer.pick(2)}}) {
            ASSERT_TRUE(together.run(data, {gang_blocks, 1, 1}, block) ==
                        alone.run(data, {gang_blocks, 1, 1}, block))
                << "seed " << seed << ", block " << block.x << "×" << block.y << "×" << block.z << "\n"
                << source;
        }
    }
}

// A buffer ends at the end of a page, and nothing is mapped beyond it.
TEST(Gangs, ReadNothingForLanesThatAreNotRunning) {
    const std::string source = R"(__global__ void test(int* data) {
        int t = threadIdx.x;
        if (t < 5) data[500 + t] = data[1019 + t];
        if (t >= 3 && t < 8) data[600 + t] = data[t - 3];
    })";
    ASSERT_EQ(gang_regions(source), 1);
    std::vector<int> data(1024);
    data[1023] = 7;
    data[0] = 9;
    data = EngineKernel(source).run(data, {1, 1, 1}, {32, 1, 1});
    EXPECT_EQ(data[504], 7);
    EXPECT_EQ(data[603], 9);
}

TEST(Gangs, LeavePrintingAndSpinningToSingleThreads) {
    EXPECT_EQ(gang_regions(R"(__global__ void test(int* data) { printf("%d", threadIdx.x); })"), 0);
    EXPECT_EQ(gang_regions("__global__ void test(int* data) { while (atomicCAS(data, 0, 1)) {} *data = 0; }"),
              0);
}

class SobelStyle : public testing::TestWithParam<const char*> {};

TEST_P(SobelStyle, RunsInGangsAndFindsTheEdges) {
    constexpr int width = 75, height = 37, words = (width * height + 3) / 4;
    std::string source =
        read_text_file(data_folder() / "test-data/sobel-styles" / (std::string(GetParam()) + ".hip"));
    EXPECT_GE(gang_regions(source, "sobel"), 1);

    source.replace(source.find("__global__"), 10, "__device__");
    source += fmt::format(
        "__global__ void test(int* data) {{ sobel((unsigned char*)data, (unsigned char*)(data + {}), {}, {}); "
        "}}",
        words, width, height);
    std::vector<int> data(std::size_t{2} * words);
    std::mt19937 random(1);
    std::generate_n(data.begin(), words, [&] { return static_cast<int>(random() & 0x7f7f7f7f); });
    data = EngineKernel(source).run(data, {5, 3, 1}, {16, 16, 1});

    const auto* in = reinterpret_cast<const unsigned char*>(data.data());
    const auto* out = reinterpret_cast<const unsigned char*>(data.data() + words);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto at = [&](int i, int j) {
                return in[std::clamp(y + j, 0, height - 1) * width + std::clamp(x + i, 0, width - 1)];
            };
            const int gx = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
            const int gy = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
            ASSERT_EQ(out[y * width + x], std::min(std::lround(std::hypot(gx, gy)), 255L)) << x << ", " << y;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Gangs, SobelStyle,
                         testing::Values("border-apart", "clamping-function", "constant-tables", "doubles",
                                         "down-the-rows", "flat-index", "grid-stride", "local-tables",
                                         "shared-tile"));

}  // namespace
}  // namespace hiplab::test
