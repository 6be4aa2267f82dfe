// Drawing only what has changed must leave the same pixels as drawing everything.
#include <gmock/gmock.h>

#include <random>

#include "gui/desktop/window.hpp"
#include "support/desktop.hpp"

namespace hiplab::test {
namespace {

using gui::Area;
using testing::ElementsAre;
using testing::IsEmpty;

class Redrawing : public testing::Test {
protected:
    Redrawing() {
        setenv("DISPLAY", display.name.c_str(), 1);
        window.emplace(1280, 720);
    }

    ImDrawData& frame(const std::function<void(ImDrawList&)>& draw, float density = 1) {
        window->begin_frame(false, [](const gui::Keystroke&) { return false; });
        draw(*ImGui::GetBackgroundDrawList());
        ImGui::Render();
        ImDrawData& data = *ImGui::GetDrawData();
        data.DisplaySize = {200, 150};
        data.FramebufferScale = {density, density};
        return data;
    }

    const VirtualDisplay display;
    std::optional<gui::Window> window;
};

TEST_F(Redrawing, OnlyTheTilesOfAChangeAreDamaged) {
    gui::Damage damage;
    const auto square = [](float x, ImU32 colour) {
        return [=](ImDrawList& list) { list.AddRectFilled({x, 40}, {x + 10, 50}, colour); };
    };
    EXPECT_THAT(damage.find(frame(square(5, IM_COL32_WHITE)), {}), ElementsAre(Area{0, 0, 200, 150}));
    EXPECT_THAT(damage.find(frame(square(5, IM_COL32_WHITE)), {}), IsEmpty());
    EXPECT_THAT(damage.find(frame(square(5, IM_COL32_BLACK)), {}), ElementsAre(Area{0, 32, 32, 64}));
    EXPECT_THAT(damage.find(frame(square(100, IM_COL32_BLACK)), {}),
                ElementsAre(Area{0, 32, 32, 64}, Area{96, 32, 128, 64}));
    const std::array repainted{gui::texture_of(ImGui::GetBackgroundDrawList()->CmdBuffer[0])};
    EXPECT_THAT(damage.find(frame(square(100, IM_COL32_BLACK)), repainted), ElementsAre(Area{96, 32, 128, 64}));
}

TEST_F(Redrawing, APatchedFrameEqualsAWholeOneAtAnyDensity) {
    const auto draw_shape = [](ImDrawList& list, unsigned seed) {
        std::mt19937 random(seed);
        const auto near = [&](float reach) { return static_cast<float>(random() % 1000) / 1000 * reach; };
        const ImVec2 from(near(220) - 20, near(170) - 20), to(from.x + near(60), from.y + near(60));
        const auto colour = static_cast<ImU32>(random());
        list.PushClipRect({near(40), near(40)}, {100 + near(120), 80 + near(90)});
        if (seed % 3 == 0) list.AddRectFilled(from, to, colour, 4);
        if (seed % 3 == 1) list.AddLine(from, to, colour, 2.5F);
        if (seed % 3 == 2) list.AddText(from, colour, "threadIdx");
        list.PopClipRect();
    };
    std::mt19937 random(1);
    for (const float density : {1.0F, 1.25F, 2.0F}) {
        gui::Canvas patched, whole;
        std::array<unsigned, 30> shapes{};
        const auto draw = [&](ImDrawList& list) {
            for (const unsigned seed : shapes) draw_shape(list, seed);
        };
        for (int step = 0; step < 40; ++step) {
            shapes[random() % shapes.size()] = static_cast<unsigned>(random());
            std::swap(shapes[random() % shapes.size()], shapes[random() % shapes.size()]);
            patched.draw(frame(draw, density), IM_COL32_BLACK, {});
            whole.spoil();
            whole.draw(frame(draw, density), IM_COL32_BLACK, {});
            ASSERT_TRUE(patched.as_png() == whole.as_png()) << "step " << step << " at " << density;
        }
        const std::string last = whole.as_png();
        whole.draw(frame([](ImDrawList&) {}, density), IM_COL32_BLACK, {});
        EXPECT_TRUE(whole.as_png() != last) << "nothing was drawn at all";
    }
}

}  // namespace
}  // namespace hiplab::test
