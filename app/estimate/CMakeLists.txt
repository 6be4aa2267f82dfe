hiplab_library(estimate)
target_link_libraries(estimate PUBLIC protocol PRIVATE course fmt::fmt)
