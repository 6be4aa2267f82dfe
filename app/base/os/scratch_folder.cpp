#include "base/os/scratch_folder.hpp"

#include <cstdlib>

#include "base/errors.hpp"
#include "base/os/descriptor.hpp"
#include "base/os/files.hpp"

namespace hiplab {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
    std::error_code ignored;
    fs::create_directories(cache_folder(), ignored);
    for (const fs::path& parent : {cache_folder(), fs::temp_directory_path(ignored)}) {
        std::string name = parent / "hiplab-XXXXXX";
        if (mkdtemp(name.data()) == nullptr) continue;
        path = name;
        return;
    }
    throw MachineError("there is no folder to build in: " + system_reason());
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

}  // namespace hiplab
