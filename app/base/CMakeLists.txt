hiplab_library(base)
# Runners are built on this library, and must need no fmt when they run.
target_link_libraries(base PRIVATE fmt::fmt-header-only PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
