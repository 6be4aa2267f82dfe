hiplab_library(gui gui.cpp)
target_link_libraries(gui PUBLIC lab)
