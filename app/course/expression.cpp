#include "course/expression.hpp"

#include <muParser.h>

#include <cmath>

#include "base/errors.hpp"

namespace hiplab::course {

double Expression::evaluate(const Variables& variables) const {
    try {
        mu::Parser parser;
        parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
        parser.DefineFun("floor", +[](double x) { return std::floor(x); });
        for (const auto& [name, value] : variables) parser.DefineConst(name, value);
        parser.SetExpr(text);
        const double value = parser.Eval();
        if (!std::isfinite(value)) throw InputError("\"" + text + "\" does not give a finite number");
        return value;
    } catch (const mu::ParserError& error) {
        throw InputError("cannot work out \"" + text + "\": " + error.GetMsg());
    }
}

}  // namespace hiplab::course
