// ImGui's pairs of calls as objects: each makes the first call, and the second when its block ends.
#pragma once

#include <exception>

#include "gui/platform/imgui.hpp"

namespace hiplab::gui {

class Scope {
public:
    explicit Scope(void (*end)()) : end_(end) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    // An exception may have left a table or a popup open, and ImGui would then abort before it is reported.
    ~Scope() {
        if (std::uncaught_exceptions() == 0) end_();
    }

private:
    void (*end_)();
};

struct FontScope : Scope {
    explicit FontScope(ImFont* font) : Scope(ImGui::PopFont) { ImGui::PushFont(font); }
};

struct StyleScope : Scope {
    StyleScope(ImGuiStyleVar what, ImVec2 value) : Scope([] { ImGui::PopStyleVar(); }) {
        ImGui::PushStyleVar(what, value);
    }
};

struct ColourScope : Scope {
    ColourScope(ImGuiCol use, ImU32 colour) : Scope([] { ImGui::PopStyleColor(); }) {
        ImGui::PushStyleColor(use, colour);
    }
};

struct IdScope : Scope {
    explicit IdScope(auto id) : Scope(ImGui::PopID) { ImGui::PushID(id); }
};

struct DisabledScope : Scope {
    explicit DisabledScope(bool is_disabled) : Scope(ImGui::EndDisabled) { ImGui::BeginDisabled(is_disabled); }
};

struct GroupScope : Scope {
    GroupScope() : Scope(ImGui::EndGroup) { ImGui::BeginGroup(); }
};

struct ChildScope : Scope {
    explicit ChildScope(const char* name, ImVec2 size = {}, ImGuiWindowFlags flags = 0)
        : Scope(ImGui::EndChild) {
        ImGui::BeginChild(name, size, false, flags);
    }
};

}  // namespace hiplab::gui
