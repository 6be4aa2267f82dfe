#include <gmock/gmock.h>

#include <csignal>

#include "base/errors.hpp"
#include "base/os/files.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "support/fixtures.hpp"

namespace hiplab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Units, FiguresHaveThreeDigits) {
    EXPECT_EQ(format_figure(0.013349), "0.0133");
    EXPECT_EQ(format_figure(9.999), "10.0");
    EXPECT_EQ(format_figure(99.96), "100");
    EXPECT_EQ(format_figure(2768.4), "2,768");
    EXPECT_EQ(format_milliseconds(999.7), "1.00 s");
    EXPECT_EQ(format_milliseconds(300e3), "5.00 min");
    EXPECT_EQ(format_bytes(12e6), "12.0 MB");
    EXPECT_EQ(format_count(1234567, "thread"), "1,234,567 threads");
    EXPECT_EQ(format_count(1, "thread"), "1 thread");
}

TEST(Text, NearestNameCoversSlipsAndAbbreviations) {
    const std::vector<std::string> names{"vector-add", "sobel", "matmul"};
    EXPECT_EQ(nearest_name("sobol", names), "sobel");
    EXPECT_EQ(nearest_name("VECTOR_ADD", names), "vector-add");
    EXPECT_EQ(nearest_name("add", names), "vector-add");
}

TEST(Files, TextLosesItsByteOrderMarkAndCarriageReturns) {
    const TempFolder folder;
    EXPECT_EQ(read_text_file(folder.write("a",
                                          "\xEF\xBB\xBF"
                                          "café\r\n\r\ntwo\rthree\n")),
              "café\n\ntwo\nthree\n");
}

TEST(Files, WhatIsNotTextIsRefusedByName) {
    const TempFolder folder;
    const auto complaint = [](const std::string& file) {
        return message_of<InputError>([&] { read_text_file(file); });
    };
    EXPECT_THAT(complaint(folder.write("wide.hip", std::string("\xFF\xFEi\0n\0", 6))),
                AllOf(HasSubstr("wide.hip"), HasSubstr("UTF-16")));
    EXPECT_THAT(complaint(folder.write("huge", std::string(text_file_limit + 1, ' '))), HasSubstr("1 MiB"));
    EXPECT_THAT(complaint(folder.path), HasSubstr("folder"));
}

TEST(Files, WritingReplacesTheFileThatALinkNames) {
    const TempFolder folder;
    std::filesystem::create_symlink(folder.write("real", "old"), folder / "link");
    write_file(folder / "link", "new");
    EXPECT_EQ(read_bytes(folder / "real"), "new");
    EXPECT_THAT(message_of<InputError>([&] { write_file(folder / "absent/file", ""); }),
                HasSubstr("absent/file"));
}

TEST(Process, ArgumentsStayTextAndLargeStreamsDoNotJam) {
    EXPECT_EQ(run_command({"printf", "%s", "$(false); `x` *"}).output, "$(false); `x` *");
    const std::string large(5'000'000, 'x');
    EXPECT_TRUE(run_command({"cat"}, large).output == large);
    EXPECT_EQ(run_command({"sh", "-c", "exit 7"}, large).ending.status, 7);
    EXPECT_EQ(run_command({"sh", "-c", "kill -9 $$"}).ending.signal, SIGKILL);
    EXPECT_THROW(run_command({"/nonexistent"}), MachineError);
}

}  // namespace
}  // namespace hiplab::test
