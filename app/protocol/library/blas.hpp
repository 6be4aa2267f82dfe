// A device's BLAS, loaded while the runner runs. Each platform fills this in, and knows no routine.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "base/errors.hpp"
#include "base/os/shared_library.hpp"

namespace hiplab::protocol {

struct Blas {
    enum class Maker : std::uint8_t { Nvidia, Amd, OpenBlas };
    using Start = std::function<void()>;

    Maker maker = Maker::OpenBlas;
    std::shared_ptr<SharedLibrary> library;
    std::shared_ptr<void> handle = {};  // On a GPU.
    int as_is = 111, transposed = 112;  // Its numbers for the two ways to read a matrix.

    bool is_on_gpu() const { return maker != Maker::OpenBlas; }

    // These give a call that is yet to be made, with arguments of exactly the function's types. cuBLAS and
    // rocBLAS take the same ones, after their handles. All throw MachineError.
    template <class... Arguments>
    Start on_gpu(const char* cublas_name, const char* rocblas_name, Arguments... arguments) const {
        const auto function =
            library->function<int(void*, Arguments...)>(maker == Maker::Nvidia ? cublas_name : rocblas_name);
        return [=, this] { check(function(handle.get(), arguments...)); };
    }
    template <class... Arguments>
    Start on_cpu(const char* name, Arguments... arguments) const {
        return [=, function = library->function<void(Arguments...)>(name)] { function(arguments...); };
    }

    // Makes the handle with the first of these functions, and leaves it to the second.
    void open(const char* create, const char* destroy) {
        void* created = nullptr;
        check(library->function<int(void**)>(create)(&created));
        handle = {created,
                  [kept = library, end = library->function<int(void*)>(destroy)](void* old) { end(old); }};
    }

    void check(int status) const {
        if (status == 0) return;
        throw MachineError((maker == Maker::Nvidia ? "cuBLAS" : "rocBLAS") +
                           (" failed with status " + std::to_string(status)));
    }
};

}  // namespace hiplab::protocol
