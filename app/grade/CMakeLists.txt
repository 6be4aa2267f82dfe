hiplab_library(grade
  assignment.cpp courier.cpp gradebook.cpp grader.cpp mark.cpp marking.cpp reports.cpp roll.cpp student_files.cpp work.cpp)
target_link_libraries(grade PUBLIC lab PRIVATE runner PkgConfig::libzip)
