// Editing text, with no window.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/os/files.hpp"
#include "gui/state/editing/changes.hpp"
#include "gui/state/editing/text_buffer.hpp"
#include "gui/widgets/text/syntax.hpp"

namespace hiplab::test {
namespace {

using namespace gui;
using Key = Keystroke::Key;

void type(TextBuffer& buffer, std::string_view text) {
    for (; !text.empty(); text.remove_prefix(letter_length(text))) {
        buffer.press(text.front() == '\n'
                         ? Keystroke{Key::Enter}
                         : Keystroke{.letter = std::string(text.substr(0, letter_length(text)))});
    }
}

TEST(TextBuffer, IndentsAfterABraceAndLinesTheClosingOneUp) {
    TextBuffer buffer;
    type(buffer, "void f() {\nif (a) {\nb();\n\n}\n}");
    EXPECT_EQ(buffer.text(), "void f() {\n    if (a) {\n        b();\n\n    }\n}");

    TextBuffer wrapped("f(int a,\n  int b) {\n    ");
    wrapped.move_to(wrapped.text().size());
    type(wrapped, "}");
    EXPECT_EQ(wrapped.text(), "f(int a,\n  int b) {\n}");
}

TEST(TextBuffer, UndoesAWordAtATime) {
    TextBuffer buffer;
    type(buffer, "int first second");
    buffer.press({Key::Undo});
    EXPECT_EQ(buffer.text(), "int first");
    buffer.press({Key::Undo});
    buffer.press({Key::Redo});
    EXPECT_EQ(buffer.text(), "int first");
    type(buffer, ";");
    EXPECT_FALSE(buffer.can_redo());
}

TEST(TextBuffer, TakesAnAccentedLetterWhole) {
    TextBuffer buffer("é×\nabc");
    buffer.press({Key::End});
    EXPECT_EQ(buffer.column_of(buffer.caret()), 2);
    buffer.press({Key::Backspace});
    buffer.press({Key::Down});
    type(buffer, "|");
    EXPECT_EQ(buffer.text(), "é\na|bc");
}

TEST(TextBuffer, ShiftsAndCommentsTheSelectedLines) {
    TextBuffer buffer("a\n  b\nc");
    buffer.select({0, 4});
    buffer.press({Key::Tab});
    buffer.press({Key::Comment});
    EXPECT_EQ(buffer.text(), "    // a\n    //   b\nc");
    buffer.press({Key::Comment});
    buffer.press({.key = Key::Tab, .shift = true});
    EXPECT_EQ(buffer.text(), "a\n  b\nc");
}

TEST(TextBuffer, PastesWindowsLineEndsAndRefusesWhatNoFileCouldHold) {
    TextBuffer buffer;
    EXPECT_TRUE(buffer.paste("a\r\nb\rc"));
    EXPECT_FALSE(buffer.paste(std::string(text_file_limit, 'x')));
    EXPECT_EQ(buffer.text(), "a\nb\nc");
}

TEST(TextBuffer, FindsInEitherCase) {
    const TextBuffer buffer("blockIdx BLOCK");
    EXPECT_EQ(buffer.find("Block"), (std::vector<TextBuffer::Span>{{0, 5}, {9, 14}}));
    EXPECT_TRUE(buffer.find("").empty());
}

RC_GTEST_PROP(TextBuffer, AnyKeysCanBeUndoneAndRedone, ()) {
    const std::string start = "void f() {\n\tint é = 1; // ×\n}\n";
    const std::vector<std::string> letters{"a", " ", "{", "}", "(", ")", "é"};
    TextBuffer buffer(start);
    for (int count = *rc::gen::inRange(0, 150); count > 0; --count) {
        const int key = *rc::gen::resize(100, rc::gen::inRange(-12, static_cast<int>(Key::FindNext)));
        buffer.press({static_cast<Key>(std::max(0, key)), *rc::gen::arbitrary<bool>(),
                      *rc::gen::arbitrary<bool>(), *rc::gen::elementOf(letters)});
        RC_ASSERT(buffer.selection().to <= buffer.text().size());
        RC_ASSERT((buffer.text()[buffer.caret()] & 0xc0) != 0x80);
    }
    const std::string end = buffer.text();
    int steps = 0;
    for (; buffer.can_undo(); ++steps) buffer.press({Key::Undo});
    RC_ASSERT(buffer.text() == start);
    while (steps-- > 0) buffer.press({Key::Redo});
    RC_ASSERT(buffer.text() == end);
}

TEST(Changes, PairTheLinesThatStayAndPutOldBeforeNew) {
    EXPECT_EQ(pair_lines("a\nb\nc", "new\na\nB\nc"),
              (std::vector<LinePair>{{0, 1}, {1, 2}, {2, 0}, {0, 3}, {3, 4}}));
}

TEST(Syntax, TellsAProgramFromAKernel) {
    EXPECT_TRUE(defines_main("int\nmain (void) {}"));
    EXPECT_FALSE(defines_main("// int main() {}\nint domain(); const char* s = \"main()\";"));
}

}  // namespace
}  // namespace hiplab::test
