// Generated kernels that break no rule, each then given one fault at a known line.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "engine/engine_kernel.hpp"

namespace hiplab::test {
namespace {

using enum protocol::FindingKind;

// One line of a kernel, with the same line gone wrong.
struct Line {
    std::string legal, faulty;
    protocol::FindingKind kind;
};

constexpr unsigned grid_blocks = 3, first_line = 3;

// Each line has arrays of its own, and leaves the block's threads in order. `v` is the thread's running value,
// and is different in every thread.
Line make_line(std::mt19937& random, unsigned threads, unsigned number) {
    const unsigned shift = 1 + random() % (threads - 1), length = 2 + random() % 7;
    const char* type = std::array{"int", "short", "double", "long"}[random() % 4];
    const auto line = [&](std::string_view text, const char* legal, const char* faulty,
                          protocol::FindingKind kind) {
        const auto fill = [&](const char* part) {
            return "{ " +
                   fmt::format(fmt::runtime(text), fmt::arg("part", part),
                               fmt::arg("a", fmt::format("a{}", number)), fmt::arg("T", type),
                               fmt::arg("n", threads), fmt::arg("shift", shift), fmt::arg("length", length)) +
                   " }";
        };
        return Line{fill(legal), fill(faulty), kind};
    };
    switch (random() % 10) {
        case 0:
            return line("__shared__ {T} {a}[{n}]; {a}[t] = t; {part} v += {a}[(t + {shift}) % {n}];",
                        "__syncthreads();", "", Race);
        case 1:
            return line(
                "__shared__ {T} {a}[{n}]; {a}[t] = t; __syncthreads(); {T} w = {a}[(t + {shift}) % {n}]; "
                "{part} {a}[t] = w;",
                "__syncthreads();", "", Race);
        case 2:
            return line(
                "__shared__ int {a}; if (t == {shift}) {a} = 0; __syncthreads(); int* p = &{a}; {part};",
                "atomicAdd(p, 1)", "*p += 1", Race);
        case 3: return line("__shared__ {T} {a}[{n}]; {a}[t{part}] = v;", "", " + 1", OutOfBounds);
        case 4:
            return line("{T} {a}[2][{length}] = {{}}; for (int k = 0; k {part} {length}; ++k) v += {a}[0][k];",
                        "<", "<=", OutOfBounds);
        case 5: return line("if (i {part} 0) v += in[i - 1];", ">", ">=", OutOfBounds);
        case 6: return line("if ({part} < {shift}) __syncthreads();", "blockIdx.x", "t", BarrierDivergence);
        case 7:
            return line(
                "__shared__ {T} {a}[{n}]; if (t != {shift}{part}) {a}[t] = t; __syncthreads(); v += {a}[{n} - "
                "1 - t];",
                " + 1024", "", UninitializedRead);
        case 8:
            return line("{T} {a}; if (t != {shift}{part}) {a} = t; v += {a};", " + 1024", "",
                        UninitializedRead);
        default:
            return line(
                "v += __shfl_xor(t, 1) * 0; out[i] = t + 1000; __syncthreads(); v += out[{part}]; "
                "__syncthreads();",
                "i - t", "(i + blockDim.x * blockDim.y) % (3 * blockDim.x * blockDim.y)", Race);
    }
}

std::string source_of(const std::vector<Line>& lines, std::size_t faulty) {
    std::string source =
        "__global__ void test(int* data) { const int n = blockDim.x * blockDim.y, t = threadIdx.y * blockDim.x "
        "+ threadIdx.x;\n"
        "const int i = blockIdx.x * n + t; const int* in = data; int* out = data + 3 * n; int v = in[i];\n";
    for (std::size_t i = 0; i < lines.size(); ++i)
        source += (i == faulty ? lines[i].faulty : lines[i].legal) + "\n";
    return source + "out[i] = v;\n}\n";
}

TEST(CheckerOnGeneratedKernels, FindsThePlantedFaultAndNothingElse) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const engine::Index block{4 + static_cast<unsigned>(random() % 40),
                                  1 + static_cast<unsigned>(random() % 4), 1};
        const unsigned threads = block.x * block.y, wavefront = seed % 2 == 0 ? 32 : 64;
        std::vector<Line> lines(2 + random() % 6);
        for (unsigned number = 0; number < lines.size(); ++number)
            lines[number] = make_line(random, threads, number);
        const std::size_t planted = random() % lines.size(), elements = std::size_t{2} * grid_blocks * threads;
        SCOPED_TRACE(fmt::format("seed {}, {}×{}\n{}", seed, block.x, block.y, source_of(lines, planted)));

        const std::string legal = source_of(lines, lines.size());
        EXPECT_TRUE(
            EngineKernel(legal, engine::Mode::Check, wavefront).check(elements, {grid_blocks, 1, 1}, block) ==
            protocol::Report{});
        // With no fault, no order changes the answer.
        std::vector<int> data(elements);
        std::iota(data.begin(), data.end(), 0);
        const std::vector<int> fast =
            EngineKernel(legal, engine::Mode::Fast, wavefront).run(data, {grid_blocks, 1, 1}, block);
        const EngineKernel shuffled(legal, engine::Mode::Lockstep, wavefront);
        engine::settings().shuffle = seed;
        EXPECT_EQ(shuffled.run(data, {grid_blocks, 1, 1}, block), fast);

        const protocol::Report report = EngineKernel(source_of(lines, planted), engine::Mode::Check, wavefront)
                                            .check(elements, {grid_blocks, 1, 1}, block);
        ASSERT_EQ(report.findings.size(), 1) << (report.findings.empty() ? "" : report.findings.back().message);
        const protocol::Finding& finding = report.findings[0];
        EXPECT_EQ(name_of(finding.kind), name_of(lines[planted].kind));
        const auto is_planted = [&](const protocol::Culprit& thread) {
            return thread.line == first_line + planted;
        };
        EXPECT_TRUE(std::ranges::any_of(finding.threads, is_planted))
            << finding.line << ": " << finding.message;
    }
}

}  // namespace
}  // namespace hiplab::test
