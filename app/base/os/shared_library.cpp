#include "base/os/shared_library.hpp"

#include <dlfcn.h>

#include "base/errors.hpp"

namespace hiplab {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) : handle_(nullptr, dlclose) {
    std::string first_reason;
    for (const std::string& name : names) {
        handle_.reset(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL));
        if (handle_) return;
        if (first_reason.empty()) first_reason = dlerror();
    }
    throw MachineError(first_reason);
}

void* SharedLibrary::symbol(const char* name) const {
    void* address = dlsym(handle_.get(), name);
    if (address == nullptr) throw MachineError(dlerror());
    return address;
}

}  // namespace hiplab
