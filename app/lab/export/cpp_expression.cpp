#include "lab/export/cpp_expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "base/text.hpp"

namespace hiplab::lab {
namespace {

// How tightly a piece of C++ holds together.
enum Binding : std::uint8_t { Choice, Either, Both, Comparison, Sum, Product, Signed, Atom };

struct Piece : CppValue {
    Binding binding = Atom;
    std::vector<Piece> quotient = {};  // Its two sides, if it divides one count by another.

    std::string within(int outer) const { return binding < outer ? "(" + text + ")" : text; }
};

struct Unknown {};

struct Operator {
    std::string_view sign;
    Binding binding;
};

constexpr auto operators = std::to_array<Operator>({{"||", Either},
                                                    {"&&", Both},
                                                    {"<=", Comparison},
                                                    {">=", Comparison},
                                                    {"==", Comparison},
                                                    {"!=", Comparison},
                                                    {"<", Comparison},
                                                    {">", Comparison},
                                                    {"+", Sum},
                                                    {"-", Sum},
                                                    {"*", Product},
                                                    {"/", Product}});

Piece real(std::string text, Binding binding = Atom) { return {{std::move(text), false, true}, binding}; }

Piece with_sign(const Piece& piece) { return piece.is_unsigned ? Piece{{"long(" + piece.text + ")"}} : piece; }

Piece rounded(const Piece& piece, const std::string& way) {
    if (piece.is_whole) return piece;
    if (piece.quotient.empty()) return {{fmt::format("long({}({}))", way, piece.text), true, true}};
    const Piece &above = piece.quotient[0], &below = piece.quotient[1];
    const std::string top = way == "floor" ? above.within(Product)
                                           : fmt::format("({} + {} - 1)", above.within(Sum), below.within(Sum));
    return {{top + " / " + below.within(Signed), true, false, above.is_unsigned || below.is_unsigned}, Product};
}

Piece combine(Piece left, const Operator& joint, Piece right) {
    if (joint.sign == "/") {
        Piece ratio =
            real(fmt::format("{} / {}", left.is_whole ? "double(" + left.text + ")" : left.within(Product),
                             right.within(Signed)),
                 Product);
        if (left.is_whole && right.is_whole && !left.may_be_negative && !right.may_be_negative)
            ratio.quotient = {left, right};
        return ratio;
    }
    const bool may_be_negative = joint.sign == "-" || left.may_be_negative || right.may_be_negative;
    if (may_be_negative) {
        left = with_sign(left);
        right = with_sign(right);
    }
    // C++ ranks comparisons in two levels and warns of && within ||, so those always get their brackets.
    const bool is_test = joint.binding < Sum;
    const int inner = joint.binding == Comparison ? Sum : is_test ? Comparison : joint.binding;
    const bool is_whole = left.is_whole && right.is_whole;
    return {{fmt::format("{} {} {}", left.within(inner), joint.sign, right.within(is_test ? inner : inner + 1)),
             is_test || is_whole, !is_test && may_be_negative,
             !is_test && is_whole && (left.is_unsigned || right.is_unsigned)},
            joint.binding};
}

Piece call(const std::string& name, const std::vector<Piece>& arguments) {
    const Piece& first = arguments.front();
    if (name == "ceil" || name == "floor") return rounded(first, name);
    const bool are_whole = std::ranges::all_of(arguments, &Piece::is_whole),
               may_be_negative = std::ranges::any_of(arguments, &Piece::may_be_negative);
    if (name == "min" || name == "max") {
        Piece most{{first.text, are_whole, may_be_negative}, first.binding};
        for (std::size_t i = 1; i < arguments.size(); ++i) {
            most.text = fmt::format("{}({}, {})", are_whole ? "std::" + name + "<long>" : "f" + name, most.text,
                                    arguments[i].text);
            most.binding = Atom;
        }
        return most;
    }
    if (name == "mod") return real(fmt::format("fmod({}, {})", first.text, arguments.back().text));
    if (name == "abs" || name == "sqrt" || name == "log2")
        return real(fmt::format("{}({})", name == "abs" ? "fabs" : name, first.text));
    throw Unknown{};
}

// The text has been through muParser, so it is well formed.
class Translator {
public:
    Translator(std::string_view text, const CppNames& names) : rest_(text), names_(names) {}

    Piece whole_text() {
        Piece piece = choice();
        if (!trim(rest_).empty()) throw Unknown{};
        return piece;
    }

private:
    bool take(std::string_view sign) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) throw Unknown{};
    }

    Piece choice() {
        Piece test = binary(Either);
        if (!take("?")) return test;
        const Piece yes = with_sign(choice());
        expect(":");
        const Piece no = with_sign(choice());
        return {{fmt::format("{} ? {} : {}", test.within(test.binding == Comparison ? Comparison : Signed),
                             yes.within(Either), no.within(Either)),
                 yes.is_whole && no.is_whole, yes.may_be_negative || no.may_be_negative},
                Choice};
    }

    Piece binary(int binding) {
        if (binding == Signed) return signed_power();
        for (Piece left = binary(binding + 1);;) {
            const auto joint = std::ranges::find_if(
                operators, [&](const Operator& known) { return known.binding == binding && take(known.sign); });
            if (joint == operators.end()) return left;
            left = combine(left, *joint, binary(binding + 1));
        }
    }

    Piece signed_power() {
        if (take("-")) {
            const Piece size = with_sign(signed_power());
            return {{"-" + size.within(Atom), size.is_whole, true}, Signed};
        }
        Piece base = atom();
        if (!take("^")) return base;
        const Piece exponent = signed_power();
        if (exponent.text == "2") return combine(base, {"*", Product}, base);
        return real(fmt::format("pow({}, {})", base.text, exponent.text));
    }

    Piece atom() {
        if (take("(")) {
            Piece inside = choice();
            expect(")");
            return inside;
        }
        const std::string text = word();
        if (std::isdigit(static_cast<unsigned char>(text.front())) != 0 || text.front() == '.') {
            // C++ would take digits after a zero for octal.
            if (text.size() > 1 && text[0] == '0' && text[1] != '.') throw Unknown{};
            return {{text, text.find_first_of(".eE") == std::string::npos}};
        }
        if (take("(")) {
            std::vector<Piece> arguments{choice()};
            while (take(",")) arguments.push_back(choice());
            expect(")");
            return call(text, arguments);
        }
        if (text == "_pi") return real("M_PI");
        if (!names_.contains(text)) throw Unknown{};
        return {names_.at(text)};
    }

    // A name or a number.
    std::string word() {
        std::string text;
        for (const char letter : rest_) {
            const bool signs_exponent = (letter == '-' || letter == '+') && lower_case(text).ends_with('e') &&
                                        std::isdigit(static_cast<unsigned char>(text.front())) != 0;
            if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '_' && letter != '.' &&
                !signs_exponent)
                break;
            text += letter;
        }
        if (text.empty()) throw Unknown{};
        rest_.remove_prefix(text.size());
        return text;
    }

    std::string_view rest_;
    const CppNames& names_;
};

}  // namespace

std::optional<std::string> to_cpp(const course::Expression& expression, const CppNames& names) try {
    return Translator(expression.text, names).whole_text().text;
} catch (const Unknown&) {
    return std::nullopt;
}

std::optional<std::string> to_whole_cpp(const course::Expression& expression, const CppNames& names) try {
    return rounded(Translator(expression.text, names).whole_text(), "ceil").text;
} catch (const Unknown&) {
    return std::nullopt;
}

}  // namespace hiplab::lab
