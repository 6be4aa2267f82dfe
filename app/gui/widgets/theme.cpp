#include "gui/widgets/theme.hpp"

#include <array>
#include <cmath>

#include "base/errors.hpp"
#include "base/os/files.hpp"

namespace hiplab::gui {
namespace {

constexpr ImU32 rgb(unsigned hex) { return IM_COL32(hex >> 16, hex >> 8 & 0xff, hex & 0xff, 255); }

constexpr Palette dark_palette{.window = rgb(0x12151b),
                               .panel = rgb(0x1b1f28),
                               .well = rgb(0x101318),
                               .control = rgb(0x2a303c),
                               .hover = rgb(0x384051),
                               .line = rgb(0x303746),
                               .text = rgb(0xe6e9ef),
                               .faint = rgb(0x9aa4b5),
                               .accent = rgb(0x5aa9ff),
                               .on_accent = rgb(0x08121f),
                               .good = rgb(0x4fd1a5),
                               .bad = rgb(0xff9a4d),
                               .keyword = rgb(0xc9a2ff),
                               .type = rgb(0x7cc4ff),
                               .builtin = rgb(0xffcf7a),
                               .number = rgb(0x86dfc1),
                               .comment = rgb(0x8793a6),
                               .directive = rgb(0xe99cb8)};
constexpr Palette light_palette{.window = rgb(0xeff2f6),
                                .panel = rgb(0xffffff),
                                .well = rgb(0xf3f5f8),
                                .control = rgb(0xdfe4ec),
                                .hover = rgb(0xcbd3df),
                                .line = rgb(0xd5dae2),
                                .text = rgb(0x1a202b),
                                .faint = rgb(0x596476),
                                .accent = rgb(0x1468d4),
                                .on_accent = rgb(0xffffff),
                                .good = rgb(0x007a58),
                                .bad = rgb(0xbd4a00),
                                .keyword = rgb(0x7a2fc4),
                                .type = rgb(0x0b5fb8),
                                .builtin = rgb(0x965400),
                                .number = rgb(0x007a58),
                                .comment = rgb(0x677285),
                                .directive = rgb(0xb0306a)};

// Latin with accents, Greek and Cyrillic for file names; then punctuation, arrows and mathematics.
constexpr std::array<ImWchar, 15> glyphs{0x20,   0x17f,  0x391,  0x3c9,  0x400,  0x45f,  0x2010, 0x2026,
                                         0x2190, 0x2193, 0x2212, 0x2212, 0x2248, 0x2265, 0};

ImFont* load_font(const char* name, float size) {
    const std::filesystem::path file = data_folder() / "fonts" / name;
    if (!std::filesystem::exists(file)) {
        throw MachineError("the font " + file.string() +
                           " is missing: sudo apt-get install fonts-inter fonts-jetbrains-mono");
    }
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(file.c_str(), std::round(size), nullptr, glyphs.data());
}

Fonts load_fonts(float em, float density) {
    const float size = em * reset_fonts(em, density);
    return {load_font("regular", size),     load_font("bold", size),
            load_font("italic", size),      load_font("regular", size * 0.88F),
            load_font("bold", size * 1.3F), load_font("code", size * 0.95F)};
}

void set_colours(ImGuiStyle& style, const Palette& palette) {
    const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set(palette.text, {ImGuiCol_Text});
    set(palette.faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(palette.panel, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_TableRowBg,
            ImGuiCol_WindowBg});
    set(palette.control, {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(palette.hover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                        ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    set(palette.line,
        {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    set(palette.accent, {ImGuiCol_CheckMark, ImGuiCol_NavHighlight});
    set(with_alpha(palette.accent, 0.2F), {ImGuiCol_Header, ImGuiCol_HeaderActive});
    set(with_alpha(palette.accent, 0.12F), {ImGuiCol_HeaderHovered});
    set(with_alpha(palette.accent, 0.35F), {ImGuiCol_TextSelectedBg});
    set(with_alpha(palette.text, 0.035F), {ImGuiCol_TableRowBgAlt});
    set(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

void set_sizes(ImGuiStyle& style, float em) {
    const auto size = [&](float x, float y) { return ImVec2(std::round(x * em), std::round(y * em)); };
    style.WindowPadding = size(0.7F, 0.6F);
    style.FramePadding = size(0.55F, 0.27F);
    style.ItemSpacing = size(0.45F, 0.36F);
    style.ItemInnerSpacing = size(0.35F, 0.25F);
    style.CellPadding = size(0.35F, 0.16F);
    style.ScrollbarSize = std::round(0.65F * em);
    style.FrameRounding = style.ScrollbarRounding = 0.3F * em;
    style.ChildRounding = style.PopupRounding = style.WindowRounding = 0.45F * em;
    style.ChildBorderSize = 0;
    style.DisabledAlpha = 0.45F;
}

}  // namespace

ImU32 with_alpha(ImU32 colour, float alpha) {
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

bool Theme::apply(bool dark, float scale, float density) {
    const float wanted = std::round(usual_em * scale);
    const bool resized = wanted != em || density != density_;
    if (!resized && dark == dark_) return false;
    em = wanted;
    density_ = density;
    dark_ = dark;
    colours = dark ? dark_palette : light_palette;
    set_colours(ImGui::GetStyle(), colours);
    set_sizes(ImGui::GetStyle(), em);
    if (resized) fonts = load_fonts(em, density);
    return resized;
}

}  // namespace hiplab::gui
