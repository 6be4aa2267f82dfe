add_subdirectory(names)

if(NOT TARGET sdk_llvm)
  return()
endif()

hiplab_library(engine)
target_link_libraries(engine PUBLIC protocol fmt::fmt PRIVATE sdk_llvm)
target_compile_definitions(engine PRIVATE HIPLAB_CLANG="${HIPLAB_CLANG}")
hiplab_share(engine ${CMAKE_CURRENT_SOURCE_DIR}/include)
