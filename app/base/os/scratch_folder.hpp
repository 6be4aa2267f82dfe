// A folder that only this process writes to, gone when it is destroyed.
#pragma once

#include <filesystem>

namespace hiplab {

class ScratchFolder {
public:
    // Throws MachineError.
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::filesystem::path path;
};

}  // namespace hiplab
