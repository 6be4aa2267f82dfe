add_executable(hiplab-relay main.cpp)
target_link_libraries(hiplab-relay PRIVATE protocol)
add_dependencies(runners hiplab-relay)

# What `hiplab setup` sends to another machine, beside hip-on-cuda. That machine has a compiler and an SDK, and
# may have nothing else, so fmt's headers go too.
foreach(part base protocol workers/relay workers/runner)
  hiplab_share(runner-source/${part} ${PROJECT_SOURCE_DIR}/app/${part})
endforeach()
find_path(HIPLAB_FMT_INCLUDE fmt/core.h REQUIRED)
hiplab_share(runner-source/fmt ${HIPLAB_FMT_INCLUDE}/fmt)
hiplab_share(runner-source/hip_builtins.inc ${PROJECT_BINARY_DIR}/app/engine/names/include/hip_builtins.inc)
