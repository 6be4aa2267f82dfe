hiplab_library(base descriptor.cpp files.cpp foreign_text.cpp host.cpp process.cpp scratch_folder.cpp shared_library.cpp text.cpp tuning.cpp units.cpp)
# Runners are built on this library, and must need no fmt when they run.
target_link_libraries(base PRIVATE fmt::fmt-header-only PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
