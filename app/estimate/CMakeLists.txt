hiplab_library(estimate explain.cpp gpu.cpp model.cpp)
target_link_libraries(estimate PUBLIC protocol PRIVATE course fmt::fmt)
