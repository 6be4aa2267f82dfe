#include "engine/runtime/device_maths.hpp"

#include <cfenv>
#include <cmath>
#include <numbers>

namespace hiplab::engine::maths {
namespace {

// Its extra digits absorb the rounding of each step, and its range holds the far tail of erfc.
using Wide = long double;

constexpr Wide pi = std::numbers::pi_v<Wide>, erf_slope = 2 * std::numbers::inv_sqrtpi_v<Wide>;

// Newton's method. `step` gives a function's value over its slope.
double solve(Wide x, const auto& step) {
    for (int turn = 0; turn < 40; ++turn) {
        const Wide change = step(x);
        x -= change;
        if (std::abs(change) <= std::abs(x) * 1e-17L) break;
    }
    return static_cast<double>(x);
}

// The power series, whose terms are all of one sign.
double bessel_i(int order, double x) {
    Wide term = order == 0 ? 1 : x / 2, sum = term;
    for (int k = 1; std::abs(term) > std::abs(sum) * 1e-20L; ++k) {
        term *= Wide{x} * x / (4.0L * k * (k + order));
        sum += term;
    }
    return std::isnan(x) ? x : static_cast<double>(sum);
}

double apply(char operation, double x, double y, double z, long long whole) {
    switch (operation) {
        case '+': return x + y;
        case '*': return x * y;
        case '/': return x / y;
        case 'f': return std::fma(x, y, z);
        case 's': return std::sqrt(x);
        case 'i': return static_cast<double>(whole);
        default: return static_cast<double>(static_cast<unsigned long long>(whole));
    }
}

}  // namespace

double sinpi(double x) {
    const double turn = std::remainder(x, 2), part = std::abs(turn);
    return std::copysign(static_cast<double>(std::sin(pi * std::fmin(part, 1 - part))), turn);
}

double cospi(double x) { return static_cast<double>(std::sin(pi * (0.5L - std::abs(std::remainder(x, 2))))); }

double erfinv(double y) {
    if (!(std::abs(y) < 0.5)) return std::copysign(erfcinv(1 - std::abs(y)), y);
    return solve(y, [y](Wide x) { return (std::erf(x) - y) * std::exp(x * x) / erf_slope; });
}

double erfcinv(double y) {
    if (y > 1.5) return -erfcinv(2 - y);
    if (y > 0.5) return erfinv(1 - y);
    if (!(y > 0)) return y == 0 ? INFINITY : NAN;
    // The logarithm is close to a parabola, however far out in the tail.
    return solve(std::sqrt(-std::log(y)), [y](Wide x) {
        return std::log(y / std::erfc(x)) * std::erfc(x) * std::exp(x * x) / erf_slope;
    });
}

double erfcx(double x) {
    const Wide square = Wide{x} * x, small = 1 / (2 * square);
    if (x < 100) return static_cast<double>(std::exp(square) * std::erfc(Wide{x}));
    return static_cast<double>(erf_slope / 2 / x *
                               (1 - small * (1 - 3 * small * (1 - 5 * small * (1 - 7 * small)))));
}

double cyl_bessel_i0(double x) { return bessel_i(0, x); }
double cyl_bessel_i1(double x) { return bessel_i(1, x); }

double round_directed(char way, bool to_float, char operation, double x, double y, double z, long long whole) {
    // Being volatile keeps the arithmetic between the two changes of mode.
    const volatile double first = x, second = y, third = z;
    const volatile long long integer = whole;
    std::fesetround(way == 'd' ? FE_DOWNWARD : way == 'u' ? FE_UPWARD : FE_TOWARDZERO);
    // Rounding twice in one direction gives what rounding once would.
    const double wide = apply(operation, first, second, third, integer);
    const volatile double result = to_float ? static_cast<float>(wide) : wide;
    std::fesetround(FE_TONEAREST);
    return result;
}

}  // namespace hiplab::engine::maths
