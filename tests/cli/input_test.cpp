// Bad usage and bad files: status 2, and a message that names what was typed.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "base/os/process.hpp"
#include "base/text.hpp"
#include "cli/outcome.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using testing::HasSubstr;

void expect_refusal(const Run& run, const Words& mentions) {
    EXPECT_EQ(run.status, 2) << run.errors;
    for (const std::string& mention : mentions) EXPECT_THAT(run.errors, HasSubstr(mention));
}

TEST(BadInput, UnknownNamesGetTheNearest) {
    expect_refusal(launch({"sobol"}), {"'sobol'", "did you mean 'sobel'"});
    expect_refusal(launch({"matmul", "--variant", "tilde"}), {"--variant tilde", "did you mean 'tiled'"});
    expect_refusal(launch({"vector-add", "--variant", "grid-stride", "--set", "per_tread=2"}),
                   {"--set per_tread=2", "'per_thread'"});
    expect_refusal(launch({"sobel", "--blok", "8"}), {"--blok", "did you mean '--block'"});
    expect_refusal(run_hiplab({"lanch"}), {"did you mean 'launch'"});
    expect_refusal(run_hiplab({"--lesson", "matmull"}), {"did you mean 'matmul'"});
}

TEST(BadInput, MalformedValuesAreQuotedWithTheirFlag) {
    for (const auto& [flag, values] : std::map<std::string, Words>{
             {"--block",
              {"16x", "x16", "banana", "0", "-4", "1x2x3x4", "1.5", "99999999999999999999999", "16,16",
               "%s{}"}},
             {"--grid", {"7x0", "4294967296"}},
             {"--size", {"0", "-1", "1e6", "10x10", "99999999999", "184467440737095516160"}},
             {"--timeout", {"0", "-1", "soon", "nan", "inf"}},
             {"--wavefront", {"48"}},
             {"--device", {"gpu", "cpu:1", "hip:x"}},
             {"--set", {"per_thread", "per_thread=0", "per_thread=many"}}}) {
        for (const std::string& value : values) {
            expect_refusal(launch({"vector-add", "--variant", "grid-stride", flag, value}),
                           {join({flag, value}, " ")});
        }
    }
    expect_refusal(launch({"sobel", "--size", "16385x2"}), {"--size 16385x2", "16384"});
}

TEST(BadInput, FlagsThatDoNotGoTogether) {
    expect_refusal(launch({"matmul", "--image", image("inputs/gray.png")}), {"--image", "takes no picture"});
    expect_refusal(launch({"sobel", "--variant", "tiled", "--kernel", "a.hip"}),
                   {"--variant tiled", "--kernel a.hip"});
    expect_refusal(run_hiplab({"--screenshot", "a.png", "lessons"}), {"--screenshot"});
    expect_refusal(run_hiplab({"launch"}), {"lesson"});
}

TEST(BadInput, BadFilesAreNamed) {
    const TempFolder folder;
    mkfifo((folder / "pipe.png").c_str(), 0600);
    for (const std::string& file :
         {folder / "absent.png", folder.write("empty.png", ""),
          folder.write("notes.txt", std::string(9000, 'x')),
          folder.write("cut.jpg", read_bytes(image("inputs/IMG_0001.JPG")).substr(0, 5000)),
          folder / "pipe.png", folder.path.string(), std::string("/dev/zero")}) {
        expect_refusal(launch({"sobel", "--image", file}), {file});
    }
    expect_refusal(run_hiplab({"--image", folder / "absent.png"}), {folder / "absent.png"});
    expect_refusal(launch({"sobel", "--kernel", folder / "absent.hip"}), {folder / "absent.hip"});
    expect_refusal(launch({"sobel", "--output", folder / "absent/out.png"}), {"--output", "absent/out.png"});
}

TEST(BadInput, WithJsonTheErrorIsADocumentToo) {
    const Outcome outcome(launch({"sobol"}));
    EXPECT_EQ(outcome.json["status"], 2);
    EXPECT_THAT(outcome.json["error"], HasSubstr("sobol"));
}

TEST(BadInput, ASizeThatMemoryCannotHoldIsRefused) {
    // Four gigabytes of address space stand in for a small machine.
    const CommandResult result = run_command({"prlimit", "--as=4000000000", hiplab_path(), "launch",
                                              "vector-add", "--device", "cpu", "--size", "1000000000"});
    expect_refusal({result.ending.status, result.output, result.errors}, {"--size 1000000000", "too large"});
}

TEST(BadInput, TooManyBlocksForACpuIsNotTheKernelsFault) {
    const Outcome outcome(
        run_hiplab({"launch", "matmul", "--device", "cpu", "--size", "4096", "--timeout", "2", "--json"}));
    expect_refusal(outcome, {"--size 4096", "--timeout", "keep finishing"});
    EXPECT_FALSE(outcome.json.contains("findings"));
}

}  // namespace
}  // namespace hiplab::test
