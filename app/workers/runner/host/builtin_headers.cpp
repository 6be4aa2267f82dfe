// The few headers that kernels include, for hiprtc and NVRTC, which have none.
#include "workers/runner/host/compiling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"

namespace hiplab::runner {
namespace {

std::string define_if_missing(std::initializer_list<std::pair<std::string, std::string>> macros) {
    std::string text;
    for (const auto& [name, value] : macros)
        text += fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, value);
    return text;
}

// Releases of hiprtc disagree on which of these exist and on their types, so ours go by other names.
std::string integer_types() {
    std::string text = "namespace std { using size_t = decltype(sizeof 0); }\n";
    for (const auto& [name, type] :
         std::initializer_list<std::pair<const char*, const char*>>{{"int8", "signed char"},
                                                                    {"uint8", "unsigned char"},
                                                                    {"int16", "short"},
                                                                    {"uint16", "unsigned short"},
                                                                    {"int32", "int"},
                                                                    {"uint32", "unsigned"},
                                                                    {"int64", "long long"},
                                                                    {"uint64", "unsigned long long"},
                                                                    {"intptr", "long long"},
                                                                    {"uintptr", "unsigned long long"}}) {
        text += fmt::format(
            "using hiplab_{0} = {1};\nnamespace std {{ using ::hiplab_{0}; }}\n#define {0}_t hiplab_{0}\n",
            name, type);
    }
    return text;
}

// hipThreadIdx_x and its kin, which older tutorials use.
std::string old_index_names() {
    std::string text;
    for (const std::string axis : {"x", "y", "z"}) {
        text += define_if_missing({{"hipThreadIdx_" + axis, "threadIdx." + axis},
                                   {"hipBlockIdx_" + axis, "blockIdx." + axis},
                                   {"hipBlockDim_" + axis, "blockDim." + axis},
                                   {"hipGridDim_" + axis, "gridDim." + axis}});
    }
    return text;
}

// hipcc's <hip/hip_runtime.h> brings all of these with it, so kernels use them without another #include.
std::string always_present() {
    return integer_types() + old_index_names() +
           define_if_missing({{"UCHAR_MAX", "255"},
                              {"INT_MAX", "2147483647"},
                              {"INT_MIN", "(-2147483647 - 1)"},
                              {"UINT_MAX", "4294967295u"},
                              {"UINT8_MAX", "255"},
                              {"INT32_MAX", "2147483647"},
                              {"UINT32_MAX", "4294967295u"},
                              {"FLT_MAX", "3.402823466e+38f"},
                              {"FLT_MIN", "1.175494351e-38f"},
                              {"FLT_EPSILON", "1.192092896e-7f"},
                              {"INFINITY", "__int_as_float(0x7f800000)"},
                              {"NAN", "__int_as_float(0x7fc00000)"},
                              {"M_PI", "3.14159265358979323846"}});
}

constexpr const char* maths = R"(namespace std {
using ::abs; using ::acos; using ::asin; using ::atan; using ::atan2; using ::ceil; using ::cos; using ::exp;
using ::fabs; using ::floor; using ::fma; using ::fmax; using ::fmin; using ::fmod; using ::hypot; using ::isinf;
using ::isnan; using ::log; using ::log2; using ::lround; using ::pow; using ::rint; using ::round; using ::sin;
using ::sqrt; using ::tan; using ::tanh; using ::trunc;
}
)";

constexpr const char* algorithms = R"(namespace std {
template <class T> __device__ constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> __device__ constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T> __device__ constexpr const T& clamp(const T& x, const T& low, const T& high) {
    return x < low ? low : high < x ? high : x;
}
}
)";

struct Header {
    std::string_view name;
    std::string_view text = {};
};

constexpr std::array headers = std::to_array<Header>({
    {"hip/hip_runtime.h"},
    {"hip/hip_runtime_api.h"},
    {"hip/hip_vector_types.h"},
    {"hip/math_functions.h"},
    {"hip/device_functions.h"},
    {"cuda.h"},
    {"cuda_runtime.h"},
    {"device_launch_parameters.h"},
    {"cassert"},
    {"assert.h"},
    {"cfloat"},
    {"float.h"},
    {"climits"},
    {"limits.h"},
    {"cstddef"},
    {"stddef.h"},
    {"cstdint"},
    {"stdint.h"},
    {"cstdlib"},
    {"stdlib.h"},
    {"stdio.h"},
    {"math.h"},
    {"cstdio", "namespace std { using ::printf; }\n"},
    {"cmath", maths},
    {"algorithm", algorithms},
});

// The header that a line includes, or nothing. `line` is cut down to the directive, without a comment after it.
std::string_view included_name(std::string_view& line) {
    std::string_view rest = trim(line);
    for (const std::string_view word : {"#", "include"}) {
        if (!rest.starts_with(word)) return {};
        rest = trim(rest.substr(word.size()));
    }
    const std::size_t end = rest.find_first_of("\">", 1);
    if (end == std::string_view::npos) return {};
    line = {line.begin(), rest.begin() + end + 1};
    return rest.substr(1, end - 1);
}

}  // namespace

std::string inline_builtin_headers(std::string& source) {
    std::string text = always_present();
    std::set<std::string_view> seen;
    for (std::string_view line : split(source, '\n')) {
        const auto* header = std::ranges::find(headers, included_name(line), &Header::name);
        if (header == headers.end()) continue;
        if (seen.insert(header->name).second) text += header->text;
        std::fill_n(source.begin() + (line.data() - source.data()), line.size(), ' ');
    }
    return text;
}

}  // namespace hiplab::runner
