// Dear ImGui, with all that differs between the releases that Debian and Ubuntu have: 1.86, 1.90 and 1.92.
#pragma once

#include <imgui.h>
#include <imgui_freetype.h>
#include <imgui_internal.h>

#include <cstdint>

// From 1.87 it queues the pointer's and the keys' events itself. Before, it reads their state once a frame.
#define HIPLAB_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
// From 1.92 it draws glyphs as they are needed, at the screen's density, and keeps their texture up to date.
#define HIPLAB_IMGUI_MANAGES_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace hiplab::gui {

// A pointer in the earlier releases.
inline ImTextureID texture_id(std::uintptr_t number) {
    return (ImTextureID)number;  // NOLINT(performance-no-int-to-ptr)
}

// Runs a backend's handler for an event that has waited. From 1.87 it reports the modifiers that are down now,
// so this puts those of the event's own moment in their place.
inline void replay_event(const auto& handler, [[maybe_unused]] bool control, [[maybe_unused]] bool shift) {
#if HIPLAB_IMGUI_QUEUES_INPUT
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    const int before = queue.Size;
    handler();
    for (int i = queue.Size - 1; i >= before; --i) {
        if (queue[i].Type == ImGuiInputEventType_Key &&
            (queue[i].Key.Key & (ImGuiMod_Ctrl | ImGuiMod_Shift)) != 0)
            queue.erase(&queue[i]);
    }
#else
    handler();
#endif
}

#if HIPLAB_IMGUI_MANAGES_FONTS

inline bool is_key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key); }

// In the window's units, as the next is.
inline float font_size(ImFont* font) { return font->LegacySize; }
inline float font_ascent(ImFont* font) { return font->GetFontBaked(font->LegacySize)->Ascent; }

// Drops all fonts. Returns how many pixels the new ones must be loaded with for each unit of their size.
inline float reset_fonts(float usual_size, float /*density*/) {
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->ClearFonts();
    io.Fonts->SetFontLoader(ImGuiFreeType::GetFontLoader());
    io.Fonts->FontLoaderFlags = ImGuiFreeTypeLoaderFlags_LightHinting;
    io.ConfigDebugHighlightIdConflicts = false;
    ImGui::GetStyle().FontSizeBase = usual_size;
    return 1;
}

// The fonts' texture has no id until it is first drawn, so its address stands for it.
inline ImTextureID identity_of(ImTextureRef texture) {
    return texture._TexData != nullptr ? reinterpret_cast<std::uintptr_t>(texture._TexData) : texture._TexID;
}
inline ImTextureID texture_of(const ImDrawCmd& command) { return identity_of(command.TexRef); }

// Whether the renderer has a texture to make, change or destroy.
inline bool has_texture_work(const ImDrawData& frame) {
    for (const ImTextureData* texture : *frame.Textures) {
        if (texture->Status != ImTextureStatus_OK) return true;
    }
    return false;
}

#else

inline bool is_key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); }

inline float font_size(ImFont* font) { return font->FontSize * ImGui::GetIO().FontGlobalScale; }
inline float font_ascent(ImFont* font) { return font->Ascent * ImGui::GetIO().FontGlobalScale; }

// Where the system scales the framebuffer, glyphs are drawn that much larger and laid out at their usual size.
inline float reset_fonts(float /*usual_size*/, float density) {
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    io.Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    io.Fonts->FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    io.FontGlobalScale = 1 / density;
    return density;
}

inline ImTextureID texture_of(const ImDrawCmd& command) { return command.TextureId; }
inline bool has_texture_work(const ImDrawData& /*frame*/) { return false; }

#endif

}  // namespace hiplab::gui
