// Source code in colour, with line numbers and a band on each line that has a finding.
#pragma once

#include <map>

#include "gui/widgets/syntax.hpp"
#include "gui/widgets/ui.hpp"
#include "protocol/outcome.hpp"

namespace hiplab::gui {

// Draws one line as an item of its own.
void code_line(Ui& ui, const std::vector<Token>& tokens);

// A note beside a line, with a bar from 0 to 1.
struct MarginNote {
    std::string text, meaning;
    double share = 0;
    bool is_warning = false;
};
using Margin = std::map<std::uint32_t, MarginNote>;

class CodeView {
public:
    // Fills the room that is left.
    void draw(Ui& ui, const std::string& source, const std::vector<protocol::Finding>& findings,
              const Margin& margin = {});

private:
    std::string source_;
    std::vector<std::vector<Token>> lines_;
    std::uint32_t revealed_line_ = 0;
};

}  // namespace hiplab::gui
