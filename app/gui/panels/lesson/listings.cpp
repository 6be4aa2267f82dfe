// A lesson's listings, two at a time, each with where it has been run.
#include "gui/panels/panels.hpp"

namespace hiplab::gui {

bool shows_listings(const Screen& screen) {
    return screen.view.lesson_tab == Tab::Listings && !screen.bench.shows_program() &&
           screen.bench.request().lesson->guide.listings.size() > 1;
}

void draw_listings(const Screen& screen, std::size_t side) {
    Ui& ui = screen.ui;
    const std::vector<course::Listing>& listings = screen.bench.request().lesson->guide.listings;
    std::size_t& chosen = screen.view.chosen_listings.at(side);
    if (chosen >= listings.size()) chosen = side % listings.size();
    const std::string name = side == 0 ? "Left listing" : "Right listing";
    ui.drop_down(name, listings[chosen].title, ui.em(12), [&] {
        for (std::size_t i = 0; i < listings.size(); ++i) {
            if (ui.item(listings[i].title, i == chosen)) chosen = i;
        }
    });
    const course::Listing& listing = listings[chosen];
    ImGui::SameLine();
    ui.text_within(width_left(), std::filesystem::path(listing.file).filename().string(), ui.colours().faint);
    ui.note(listing.ran).record(name + " ran");
    screen.view.listings.at(side).draw(ui, listing.source);
}

}  // namespace hiplab::gui
