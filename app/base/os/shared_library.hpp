// A library that is loaded while the program runs, because it is optional, large or just built.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace hiplab {

class SharedLibrary {
public:
    // Loads the first of `names` that can be loaded. Throws MachineError if none can.
    explicit SharedLibrary(const std::vector<std::string>& names);

    // Throws MachineError if the library has no such function.
    template <class Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    void* symbol(const char* name) const;

    std::unique_ptr<void, int (*)(void*)> handle_;
};

}  // namespace hiplab
