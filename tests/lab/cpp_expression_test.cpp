// A lesson's expressions as C++.
#include "lab/export/cpp_expression.hpp"

#include <gtest/gtest.h>

namespace hiplab::test {
namespace {

lab::CppNames names() {
    return {{"n", {"n"}},
            {"shift", {"shift", true, true}},
            {"a", {"a", false}},
            {"block_x", {"block.x", true, false, true}}};
}

std::string whole(const char* text) { return lab::to_whole_cpp({text}, names()).value_or("unknown"); }
std::string real(const char* text) { return lab::to_cpp({text}, names()).value_or("unknown"); }

TEST(CppExpression, CountsAreDividedAsAProgrammerWould) {
    EXPECT_EQ(whole("n / block_x"), "(n + block.x - 1) / block.x");
    EXPECT_EQ(whole("floor(n / block_x)"), "n / block.x");
    EXPECT_EQ(whole("ceil(n / (block_x * 4))"), "(n + block.x * 4 - 1) / (block.x * 4)");
    EXPECT_EQ(whole("2 * floor(n / 3)"), "2 * (n / 3)");
}

TEST(CppExpression, NothingIsRoundedOrWrappedThatALessonWouldNot) {
    EXPECT_EQ(real("n / 2"), "double(n) / 2");
    EXPECT_EQ(whole("shift / 2"), "long(ceil(double(shift) / 2))");
    EXPECT_EQ(whole("block_x - 300"), "long(block.x) - 300");
    EXPECT_EQ(whole("a * n"), "long(ceil(a * n))");
    EXPECT_EQ(real("n - (a - 1)"), "n - (a - 1)");
    EXPECT_EQ(real("-(n + 1)^2 * 1e-6"), "-((n + 1) * (n + 1)) * 1e-6");
    EXPECT_EQ(whole("n > 4 ? min(n, block_x) : 1"), "n > 4 ? std::min<long>(n, block.x) : 1");
}

TEST(CppExpression, WhatItDoesNotKnowIsLeftToTheCaller) {
    for (const char* text : {"is_power_of_two(n)", "other", "010"}) EXPECT_EQ(whole(text), "unknown") << text;
}

}  // namespace
}  // namespace hiplab::test
