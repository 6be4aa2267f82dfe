if(NOT TARGET cpu)
  file(REMOVE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/hiplab-sandbox)
  return()
endif()

hiplab_library(sandbox limits.cpp walls.cpp warden.cpp)
target_link_libraries(sandbox PUBLIC protocol PRIVATE cpu PkgConfig::libseccomp)

add_executable(hiplab-sandbox candidate.cpp main.cpp)
foreach(part device kernels workspace platform/cpu platform/cpu_inspection platform/cpu_stage)
  target_sources(hiplab-sandbox PRIVATE ../runner/${part}.cpp)
endforeach()
target_link_libraries(hiplab-sandbox PRIVATE sandbox runner cpu fmt::fmt-header-only)
add_dependencies(runners hiplab-sandbox)
