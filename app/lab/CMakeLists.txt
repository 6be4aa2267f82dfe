hiplab_library(lab)
target_link_libraries(lab PUBLIC course estimate media protocol fmt::fmt)
