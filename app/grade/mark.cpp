#include "grade/mark.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hiplab::grade {

bool Mark::passed() const { return points() == full_points; }

int Mark::points() const {
    if (parts.empty()) return 0;
    return static_cast<int>(full_points * std::ranges::count(parts, true, &Part::passed) / std::ssize(parts));
}

std::string Mark::reason() const {
    const auto failed = std::ranges::find(parts, false, &Part::passed);
    return failed == parts.end() ? "" : failed->detail;
}

Mark refusal(const std::string& reason) {
    const std::string text = printable(reason);
    return {{{"The file", false, text}}, {{protocol::FindingKind::CompileError, 0, text}}};
}

}  // namespace hiplab::grade
