add_executable(hiplab)
hiplab_sources(hiplab .)
target_link_libraries(hiplab PRIVATE gui lab grade CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(hiplab PRIVATE HIPLAB_VERSION="${PROJECT_VERSION}")
# A command's own code runs once and is mostly templates, which take far longer to optimise than to run.
target_compile_options(hiplab PRIVATE -O0)
add_dependencies(hiplab runners)
