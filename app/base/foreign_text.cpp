#include "base/foreign_text.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <cwctype>

#include "base/text.hpp"

namespace hiplab {
namespace {

constexpr wchar_t last_letter = 0x10ffff;

// Calls `use` with each character and its bytes. A stray byte comes as a null character.
void for_each_letter(std::string_view text, const auto& use) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = uselocale(utf8);
    while (!text.empty()) {
        wchar_t letter = 0;
        std::mbstate_t state{};
        const std::size_t size = std::mbrtowc(&letter, text.data(), text.size(), &state);
        const bool is_sound = size != 0 && size <= text.size() && letter <= last_letter;
        use(is_sound ? letter : L'\0', text.substr(0, is_sound ? size : 1));
        text.remove_prefix(is_sound ? size : 1);
    }
    uselocale(before);
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
    std::string result;
    for_each_letter(text, [&](wchar_t letter, std::string_view bytes) {
        const bool is_safe = std::iswcntrl(letter) == 0 || kept.find(bytes) != std::string_view::npos;
        result += is_safe ? bytes : "\ufffd";
    });
    return result;
}

std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    for_each_letter(text, [&](wchar_t letter, std::string_view) { columns += std::max(wcwidth(letter), 0); });
    return columns;
}

std::string csv_text(std::string_view text) {
    const std::string_view start = trim(text).substr(0, 1);
    const bool is_like_formula = start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    const std::string cell = (is_like_formula ? "'" : "") + replace_all(std::string(text), "\"", "\"\"");
    // Some spreadsheets split at semicolons and tabs too.
    return cell.find_first_of(",;\t\"\n\r") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace hiplab
