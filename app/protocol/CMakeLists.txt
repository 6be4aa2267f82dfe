hiplab_library(protocol channel.cpp compiler_log.cpp exam.cpp limits.cpp program.cpp values.cpp wire.cpp)
target_link_libraries(protocol PUBLIC base PRIVATE fmt::fmt-header-only)
