#include "gui/widgets/text/markdown.hpp"

#include <md4c.h>

#include <utility>

#include "gui/widgets/text/code_view.hpp"

namespace hiplab::gui {
namespace {

using Block = MarkdownBlock;
using Style = Block::Style;

struct Parser {
    std::vector<Block> blocks;
    std::vector<unsigned> lists;  // The next number of each open list, or 0 for bullets.
    std::vector<Style> styles{Style::Plain};
    Block next;
    bool starts_block = true;

    void enter(MD_BLOCKTYPE type, const void* detail) {
        starts_block = true;
        next.kind = type == MD_BLOCK_CODE ? Block::Kind::Code : Block::Kind::Paragraph;
        if (type == MD_BLOCK_H)
            next.kind = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level == 1 ? Block::Kind::Title
                                                                                  : Block::Kind::Heading;
        if (type == MD_BLOCK_UL) lists.push_back(0);
        if (type == MD_BLOCK_OL) lists.push_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
        if (type == MD_BLOCK_LI) next.marker = lists.back() == 0 ? "•" : std::to_string(lists.back()++) + ".";
    }

    void add(std::string_view text) {
        if (std::exchange(starts_block, false)) {
            next.depth = static_cast<int>(lists.size());
            blocks.push_back(std::exchange(next, {}));
        }
        std::vector<Block::Span>& spans = blocks.back().spans;
        if (spans.empty() || spans.back().style != styles.back()) spans.push_back({styles.back()});
        spans.back().text += text;
    }
};

Parser& parser_of(void* state) { return *static_cast<Parser*>(state); }

ImFont* font_of(const Ui& ui, Block::Kind kind, Style style) {
    if (kind == Block::Kind::Title) return ui.fonts().heading;
    if (style == Style::Code) return ui.fonts().code;
    if (kind == Block::Kind::Heading || style == Style::Bold) return ui.fonts().bold;
    return style == Style::Italic ? ui.fonts().italic : ui.fonts().regular;
}

// Text that must stay on one line: a word, with any punctuation in another style that touches it.
using Word = std::vector<std::pair<Style, std::string_view>>;

std::vector<Word> words_of(const Block& block) {
    std::vector<Word> words(1);
    for (const auto& [style, text] : block.spans) {
        for (std::string_view rest = text; !rest.empty();) {
            const std::size_t space = style == Style::Code ? std::string_view::npos : rest.find(' ');
            const std::string_view piece = rest.substr(0, space == std::string_view::npos ? space : space + 1);
            words.back().emplace_back(style, piece);
            if (piece.ends_with(' ')) words.emplace_back();
            rest.remove_prefix(piece.size());
        }
    }
    return words;
}

void draw_prose(Ui& ui, const Block& block) {
    ImFont* main_font = font_of(ui, block.kind, Style::Plain);
    const float line_height = std::round(font_size(main_font) * 1.26F), width = width_left() - ui.em(0.3F);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float indent = ui.em(1.3F) * static_cast<float>(block.depth);
    canvas.AddText(corner + ImVec2(indent - ui.em(1.3F), 0), ui.colours().accent, block.marker.c_str());

    ImVec2 pen(indent, 0);
    for (const Word& word : words_of(block)) {
        float word_width = 0;
        for (const auto& [style, text] : word)
            word_width += ui.text_width(text, font_of(ui, block.kind, style));
        if (pen.x > indent && pen.x + word_width > width) pen = {indent, pen.y + line_height};
        for (const auto& [style, text] : word) {
            ImFont* font = font_of(ui, block.kind, style);
            const ImVec2 to_baseline(0, std::round(font_ascent(main_font) - font_ascent(font)));
            canvas.AddText(font, font_size(font), corner + pen + to_baseline,
                           style == Style::Code ? ui.colours().builtin : ui.colours().text, text.data(),
                           text.data() + text.size());
            pen.x += ui.text_width(text, font);
        }
    }
    ImGui::Dummy({width, pen.y + line_height});
}

void draw_code(Ui& ui, const Block& block) {
    const std::vector<std::vector<Token>> lines = tokenise(block.spans.front().text);
    const float line_height = font_size(ui.fonts().code) + ImGui::GetStyle().ItemSpacing.y;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(width_left() - ui.em(0.3F), line_height * static_cast<float>(lines.size()) + ui.em(0.5F));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, ui.colours().well, ui.em(0.3F));
    for (std::size_t i = 0; i < lines.size(); ++i) {
        ImGui::SetCursorScreenPos(corner +
                                  ImVec2(ui.em(0.5F), ui.em(0.42F) + line_height * static_cast<float>(i)));
        code_line(ui, lines[i]);
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(size + ImVec2(0, ui.em(0.2F)));
}

}  // namespace

std::vector<Block> parse_markdown(const std::string& source) {
    MD_PARSER callbacks{};
    callbacks.flags = MD_FLAG_NOHTML;
    callbacks.enter_block = [](MD_BLOCKTYPE type, void* detail, void* state) {
        parser_of(state).enter(type, detail);
        return 0;
    };
    callbacks.leave_block = [](MD_BLOCKTYPE type, void*, void* state) {
        if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) parser_of(state).lists.pop_back();
        return 0;
    };
    callbacks.enter_span = [](MD_SPANTYPE type, void*, void* state) {
        parser_of(state).styles.push_back(type == MD_SPAN_CODE     ? Style::Code
                                          : type == MD_SPAN_STRONG ? Style::Bold
                                                                   : Style::Italic);
        return 0;
    };
    callbacks.leave_span = [](MD_SPANTYPE, void*, void* state) {
        parser_of(state).styles.pop_back();
        return 0;
    };
    callbacks.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* state) {
        parser_of(state).add(type == MD_TEXT_SOFTBR || type == MD_TEXT_BR ? " " : std::string_view(text, size));
        return 0;
    };
    Parser parser;
    md_parse(source.data(), static_cast<MD_SIZE>(source.size()), &callbacks, &parser);
    return parser.blocks;
}

Ui::Drawn draw_markdown(Ui& ui, const std::string& source) {
    const GroupScope group;
    for (const Block& block : parse_markdown(source)) {
        if (block.kind == Block::Kind::Title || block.kind == Block::Kind::Heading) ImGui::Spacing();
        block.kind == Block::Kind::Code ? draw_code(ui, block) : draw_prose(ui, block);
    }
    return {ui, source};
}

}  // namespace hiplab::gui
