#include "gui/widgets/code_view.hpp"

#include <algorithm>

namespace hiplab::gui {
namespace {

ImU32 colour_of(TokenKind kind, const Palette& colours) {
    switch (kind) {
        case TokenKind::Keyword: return colours.keyword;
        case TokenKind::Type: return colours.type;
        case TokenKind::Builtin: return colours.builtin;
        case TokenKind::Literal: return colours.number;
        case TokenKind::Comment: return colours.comment;
        case TokenKind::Directive: return colours.directive;
        case TokenKind::Plain: break;
    }
    return colours.text;
}

void draw_note(Ui& ui, const MarginNote& note, const std::string& line, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImU32 colour = note.is_warning ? ui.colours().bad : ui.colours().accent;
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner,
        corner + ImVec2(std::max(2.0F, (width - ui.em(0.3F)) * static_cast<float>(note.share)),
                        ImGui::GetTextLineHeight()),
        with_alpha(colour, 0.35F));
    ui.text(note.text, note.is_warning ? colour : 0, ui.fonts().small);
    ui.record("margin " + line, note.text + " " + note.meaning);
    ui.tooltip(note.meaning);
    ImGui::SameLine();
}

}  // namespace

void code_line(Ui& ui, const std::vector<Token>& tokens) {
    ImGui::BeginGroup();
    ui.text("", 0, ui.fonts().code);
    for (const Token& token : tokens) {
        ImGui::SameLine(0, 0);
        ui.text(token.text, colour_of(token.kind, ui.colours()), ui.fonts().code);
    }
    ImGui::EndGroup();
}

void CodeView::draw(Ui& ui, const std::string& source, const std::vector<protocol::Finding>& findings,
                    const Margin& margin) {
    const bool is_new = source != source_ || lines_.empty();
    if (is_new) {
        source_ = source;
        lines_ = tokenise(source_);
    }
    ImGui::BeginChild("code", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PushFont(ui.fonts().code);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.em(0.18F)});
    const float line_height = ImGui::GetTextLineHeightWithSpacing();
    const std::uint32_t blamed = findings.empty() ? 0 : findings.front().line;
    if (is_new || (blamed != 0 && blamed != revealed_line_)) {
        ImGui::SetScrollY(
            std::max(0.0F, static_cast<float>(blamed) * line_height - ImGui::GetWindowHeight() / 2));
        ui.redraw_within(0);
    }
    revealed_line_ = blamed;

    const float margin_width = margin.empty() ? 0 : ui.em(3);
    const float gutter = margin_width + ui.text_width(std::to_string(std::max<std::size_t>(lines_.size(), 10)));
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(lines_.size()), line_height);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const std::string number = std::to_string(index + 1);
            const auto finding =
                std::ranges::find(findings, static_cast<std::uint32_t>(index + 1), &protocol::Finding::line);
            if (finding != findings.end()) {
                const ImVec2 corner(ImGui::GetWindowPos().x, ImGui::GetCursorScreenPos().y - ui.em(0.09F));
                ImGui::GetWindowDrawList()->AddRectFilled(corner,
                                                          corner + ImVec2(ImGui::GetWindowWidth(), line_height),
                                                          with_alpha(ui.colours().bad, 0.22F));
            }
            if (const auto note = margin.find(static_cast<std::uint32_t>(index + 1)); note != margin.end())
                draw_note(ui, note->second, number, margin_width);
            ImGui::SetCursorPosX(gutter - ui.text_width(number));
            ui.text(number,
                    finding != findings.end() ? ui.colours().bad : with_alpha(ui.colours().faint, 0.7F));
            ImGui::SameLine(0, ui.em(0.6F));
            code_line(ui, lines_[static_cast<std::size_t>(index)]);
            if (finding == findings.end()) continue;
            ui.record("marked line", number);
            ui.tooltip(finding->message);
        }
    }
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::EndChild();
    ui.record("code", source_.substr(0, source_.find('\n')));
}

}  // namespace hiplab::gui
