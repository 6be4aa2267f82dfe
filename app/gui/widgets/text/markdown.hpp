// A lesson's Markdown: headings, paragraphs, lists, emphasis and code.
#pragma once

#include "gui/widgets/ui.hpp"

namespace hiplab::gui {

struct MarkdownBlock {
    enum class Kind : std::uint8_t { Paragraph, Title, Heading, Code };
    enum class Style : std::uint8_t { Plain, Bold, Italic, Code };
    struct Span {
        Style style;
        std::string text;
    };

    Kind kind = Kind::Paragraph;
    int depth = 0;       // Of the lists around it.
    std::string marker;  // "1." or a bullet, for the first block of a list's item.
    std::vector<Span> spans;
};

std::vector<MarkdownBlock> parse_markdown(const std::string& source);
// As one item.
Ui::Drawn draw_markdown(Ui& ui, const std::string& source);

}  // namespace hiplab::gui
