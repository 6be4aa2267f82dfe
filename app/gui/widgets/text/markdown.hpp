// A lesson's Markdown: headings, paragraphs, lists, emphasis and code.
#pragma once

#include "gui/widgets/ui.hpp"

namespace hiplab::gui {

class MarkdownView {
public:
    struct Span {
        enum class Style : std::uint8_t { Plain, Bold, Italic, Code };
        Style style;
        std::string text;
    };
    struct Block {
        enum class Kind : std::uint8_t { Paragraph, Title, Heading, Code };
        Kind kind = Kind::Paragraph;
        int depth = 0;       // Of the lists around it.
        std::string marker;  // "1." or a bullet, for the first block of a list's item.
        std::vector<Span> spans;
    };

    void draw(Ui& ui, const std::string& source);

private:
    std::string source_;
    std::vector<Block> blocks_;
};

std::vector<MarkdownView::Block> parse_markdown(const std::string& source);

}  // namespace hiplab::gui
