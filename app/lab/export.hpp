// A launch's output as a PNG file.
#pragma once

#include <filesystem>

#include "protocol/outcome.hpp"

namespace hiplab::lab {

// Turns a buffer's values into brightness from 0 to 1. Bytes span their whole range, and anything else the
// range of the values that are finite.
class Brightness {
public:
    explicit Brightness(const protocol::Preview& preview);
    double operator()(double value) const;

private:
    double low_ = 0, high_ = 255;
};

// Eight-bit gray, a pixel a cell. What was never written is black. Throws InputError.
void save_png(const protocol::Preview& preview, const std::filesystem::path& file);

}  // namespace hiplab::lab
