// What a runner is asked to compute: the data, the serial loop that defines the answer, and the launch.
//
// Every type that crosses the pipe lists its members in `fields`, which is all that the codec knows of it.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "base/bytes.hpp"

namespace hiplab::protocol {

struct Dim3 {
    std::uint32_t x = 1, y = 1, z = 1;

    // Saturates, since three typed numbers can overflow 64 bits.
    std::uint64_t volume() const {
        std::uint64_t product = 0;
        return __builtin_mul_overflow(std::uint64_t{x} * y, z, &product) ? UINT64_MAX : product;
    }
    std::uint32_t& operator[](std::size_t axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    std::uint32_t operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    bool operator==(const Dim3&) const = default;
    static auto fields(auto& self) { return std::tie(self.x, self.y, self.z); }
};

// "256", "16×16" or "8×8×4": trailing ones are left out.
std::string format_shape(Dim3 shape);

enum class ElementType : std::uint8_t { Byte, Int, Float, Last = Float };

constexpr std::size_t size_of(ElementType type) { return type == ElementType::Byte ? 1 : 4; }
// As C++ spells it.
std::string_view name_of(ElementType type);

// Calls `function` with a zero of the C++ type that `type` stands for.
decltype(auto) with_element_type(ElementType type, auto&& function) {
    if (type == ElementType::Byte) return function(std::uint8_t{});
    if (type == ElementType::Int) return function(std::int32_t{});
    return function(float{});
}

enum class Role : std::uint8_t { Random, Picture, Output, Last = Output };
enum class View : std::uint8_t { Cells, Matrix, Picture, Last = Picture };

struct Buffer {
    std::string name;
    ElementType type = ElementType::Float;
    Role role = Role::Random;
    View view = View::Cells;
    std::uint64_t width = 1, height = 1;  // A vector has a height of 1.
    Bytes pixels;                         // Only a picture's contents are sent; the runner makes the rest.

    std::uint64_t elements() const { return width * height; }
    std::uint64_t bytes() const { return elements() * size_of(type); }

    bool operator==(const Buffer&) const = default;
    static auto fields(auto& self) {
        return std::tie(self.name, self.type, self.role, self.view, self.width, self.height, self.pixels);
    }
};

// One parameter of a function: a pointer to a buffer, or a number.
struct Argument {
    static constexpr std::int32_t no_buffer = -1;

    std::string name;
    ElementType type = ElementType::Int;
    std::int32_t buffer = no_buffer;
    double value = 0;

    bool is_buffer() const { return buffer != no_buffer; }

    bool operator==(const Argument&) const = default;
    static auto fields(auto& self) { return std::tie(self.name, self.type, self.buffer, self.value); }
};

struct Function {
    std::string name;
    std::string source;
    std::vector<Argument> arguments;

    bool operator==(const Function&) const = default;
    static auto fields(auto& self) { return std::tie(self.name, self.source, self.arguments); }
};

// An element is right if it is within `absolute + relative × |expected|` of what the loop gives.
struct Tolerance {
    double absolute = 0, relative = 0;

    bool operator==(const Tolerance&) const = default;
    static auto fields(auto& self) { return std::tie(self.absolute, self.relative); }
};

struct Problem {
    std::vector<Buffer> buffers;
    Function loop;
    Tolerance tolerance;
    std::uint64_t seed = 1;

    bool operator==(const Problem&) const = default;
    static auto fields(auto& self) { return std::tie(self.buffers, self.loop, self.tolerance, self.seed); }
};

struct KernelCall {
    Function kernel;
    std::vector<std::string> defines;  // NAME=VALUE
    Dim3 grid, block;
    std::uint32_t shared_bytes = 0;

    bool operator==(const KernelCall&) const = default;
    static auto fields(auto& self) {
        return std::tie(self.kernel, self.defines, self.grid, self.block, self.shared_bytes);
    }
};

// The device's BLAS multiplies square row-major matrices. The arguments are a, b, c and n.
struct GemmCall {
    std::vector<Argument> arguments;

    bool operator==(const GemmCall&) const = default;
    static auto fields(auto& self) { return std::tie(self.arguments); }
};

using Call = std::variant<KernelCall, GemmCall>;

}  // namespace hiplab::protocol
