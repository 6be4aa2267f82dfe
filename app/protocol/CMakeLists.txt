hiplab_library(protocol)
target_link_libraries(protocol PUBLIC base PRIVATE fmt::fmt-header-only)
