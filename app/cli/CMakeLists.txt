add_executable(hiplab bench.cpp calibrate.cpp devices.cpp doctor.cpp estimate.cpp inspecting.cpp sweep.cpp json.cpp launch.cpp lessons.cpp main.cpp options.cpp run.cpp settings.cpp setup.cpp window.cpp
  exercise.cpp export.cpp glossary.cpp grade.cpp hand_in.cpp new_lesson.cpp validate.cpp)
target_sources(hiplab PRIVATE completion.cpp manual_page.cpp)
target_link_libraries(hiplab PRIVATE gui lab grade CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(doctor.cpp options.cpp PROPERTIES COMPILE_DEFINITIONS HIPLAB_VERSION="${PROJECT_VERSION}")
# These two run once and are mostly templates, which take far longer to optimise than to run.
set_source_files_properties(json.cpp options.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_dependencies(hiplab runners)
