// Files, folders and patience for tests.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace hiplab::test {

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::string operator/(const std::string& name) const { return path / name; }
    // Makes any folders on the way, and returns the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;

    std::filesystem::path path;
};

// A file under tests/data/images.
std::string image(const std::string& name);
std::string read_bytes(const std::filesystem::path& file);

// Whether the condition came true. The time is far more than a busy machine needs: it only ends a failing test.
bool eventually(const std::function<bool()>& condition, double seconds = 60);

// The message of the exception of this type that `action` throws, or "no error".
template <class Error>
std::string message_of(const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

// A vector-add kernel with this body, in which `i` is the thread's index. The body starts on line 4.
std::string vector_kernel(const std::string& body);
// A body that never ends, in a way that no compiler can see through.
constexpr const char* endless_body = "while (((volatile const float*)a)[0] < 2) {}\nc[0] = 0;";

}  // namespace hiplab::test
