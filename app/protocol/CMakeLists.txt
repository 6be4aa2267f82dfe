hiplab_library(protocol channel.cpp values.cpp)
target_link_libraries(protocol PUBLIC base)
