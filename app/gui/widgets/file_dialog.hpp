// Asks for a file to open or a name to save under. No toolkit's dialog is light enough to depend on.
#pragma once

#include <filesystem>
#include <optional>

#include "gui/state/notice.hpp"
#include "gui/widgets/ui.hpp"

namespace hiplab::gui {

class FileDialog {
public:
    using Filter = std::function<bool(const std::filesystem::path&)>;
    using Action = std::function<void(const std::filesystem::path&)>;

    // It starts in `folder`, or else where it was last.
    void ask_to_open(std::string title, Filter filter, Action action, const std::filesystem::path& folder = {});
    // The suggestion's extension is added to a name that lacks it.
    void ask_to_save(std::string title, const std::filesystem::path& suggestion, Action action);
    // For one that is new or empty. A folder that is clicked or typed with a slash after it is entered.
    void ask_for_folder(std::string title, std::string suggestion, Action action);
    void close() { open_ = false; }
    bool is_open() const { return open_; }

    // What the action throws goes into the notice.
    void draw(Ui& ui, Notice& notice);

private:
    struct Entry {
        bool is_folder;
        std::string name;
    };

    void enter(const std::filesystem::path& folder);
    void draw_entries(Ui& ui, Notice& notice);
    void confirm(Notice& notice);

    bool open_ = false, focus_name_ = false, wants_folder_ = false;
    std::string title_, name_, complaint_;
    std::filesystem::path folder_, extension_, to_replace_;
    std::vector<Entry> entries_;
    Filter filter_;
    Action action_;
};

}  // namespace hiplab::gui
