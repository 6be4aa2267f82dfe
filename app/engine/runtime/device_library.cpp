#include "engine/runtime/device_library.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdarg>
#include <cstdio>
#include <map>

#include "engine/include/hiplab/libm.h"
#include "engine/runtime/device_maths.hpp"
#include "engine/runtime/fault_guard.hpp"

namespace hiplab::engine {
namespace {

thread_local Block* running_block = nullptr;

Block* device_block() { return running_block; }

// Formats before it takes the stream's lock, since a bad pointer among the arguments never returns.
int device_printf(const char* format, ...) {
    std::array<char, 4096> text{};
    va_list arguments;
    va_start(arguments, format);
    const int length = std::vsnprintf(text.data(), text.size(), format, arguments);
    va_end(arguments);
    if (length > 0) std::fwrite(text.data(), 1, std::min<std::size_t>(length, text.size() - 1), stdout);
    return length;
}

long long device_clock() { return std::chrono::steady_clock::now().time_since_epoch().count(); }

[[noreturn]] void device_assert_fail(const char* condition, const char* /*file*/, unsigned line,
                                     const char* /*function*/) {
    fail_assertion(condition, line);
}

std::map<std::string, void*> make_list() {
    std::map<std::string, void*> list{
        {"__hiplab_block", reinterpret_cast<void*>(device_block)},
        {"__hiplab_clock", reinterpret_cast<void*>(device_clock)},
        {"__hiplab_printf", reinterpret_cast<void*>(device_printf)},
        {"__assert_fail", reinterpret_cast<void*>(device_assert_fail)},
        {"__hiplab_round", reinterpret_cast<void*>(maths::round_directed)},
    };
#define HIPLAB_OWN(name) list["__hiplab_" #name] = reinterpret_cast<void*>(maths::name);
    __HIPLAB_LIBM_SPECIAL(HIPLAB_OWN)
#define HIPLAB_BOTH_NAMES(name) #name, #name "f",
    for (const char* name : {__HIPLAB_LIBM_UNARY(HIPLAB_BOTH_NAMES) __HIPLAB_LIBM_BINARY(HIPLAB_BOTH_NAMES)
                                 __HIPLAB_LIBM_OTHER(HIPLAB_BOTH_NAMES) "roundeven",
                             "roundevenf"}) {
        list[name] = dlsym(RTLD_DEFAULT, name);
    }
    // What the code generator calls of its own accord.
    for (const char* name :
         {"memcpy", "memmove", "memset", "__powisf2", "__powidf2", "__extendhfsf2", "__truncsfhf2",
          "__truncdfhf2", "__divti3", "__udivti3", "__modti3", "__umodti3"}) {
        list[name] = dlsym(RTLD_DEFAULT, name);
    }
    return list;
}

}  // namespace

void* find_device_function(const std::string& name) {
    static const std::map<std::string, void*> list = make_list();
    const auto entry = list.find(name);
    return entry == list.end() ? nullptr : entry->second;
}

void set_running_block(Block* block) { running_block = block; }

}  // namespace hiplab::engine
