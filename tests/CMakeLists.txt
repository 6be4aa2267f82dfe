find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)
hiplab_share(test-data ${CMAKE_CURRENT_SOURCE_DIR}/data)

hiplab_library(test_support support/background.cpp support/desktop.cpp support/fixtures.cpp support/product.cpp)
target_include_directories(test_support PUBLIC .)
# Tests spend their time in the product, so optimising them would only slow the build.
target_compile_options(test_support PUBLIC -O0)
target_link_libraries(test_support PUBLIC lab nlohmann_json::nlohmann_json PRIVATE X11::X11)

function(add_suite name)
  cmake_parse_arguments(suite "" "" "LINK" ${ARGN})
  add_executable(${name} ${suite_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE test_support ${suite_LINK} GTest::gmock_main rapidcheck)
  add_dependencies(${name} hiplab)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

add_suite(unit-tests
  base/base_test.cpp course/lesson_test.cpp estimate/model_test.cpp gui/widgets_test.cpp lab/launcher_test.cpp lab/planning_test.cpp
  media/moving_test.cpp media/picture_test.cpp protocol/channel_test.cpp runner/parts_test.cpp runner/targets_test.cpp
  lab/gpu_build_test.cpp
  LINK gui runner)
add_suite(engine-tests cpu/engine_kernel.cpp cpu/gangs_test.cpp cpu/generated_test.cpp cpu/language_test.cpp
  cpu/checker_test.cpp cpu/planted_test.cpp cpu/standby_test.cpp LINK cpu)
gtest_discover_tests(engine-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES TEST_FILTER Gangs*
  TEST_PREFIX NoAvx512. PROPERTIES TIMEOUT 600 ENVIRONMENT HIPLAB_NO_AVX512=1)
add_suite(command-line-tests cli/commands_test.cpp cli/faults_test.cpp cli/input_test.cpp cli/lessons_test.cpp
  cli/profile_test.cpp)
add_suite(editor-tests gui/documents_test.cpp gui/text_buffer_test.cpp gui/timeline_test.cpp LINK gui)
add_suite(window-tests gui/editor_test.cpp gui/findings_test.cpp gui/inside_test.cpp gui/program_test.cpp
  gui/window_test.cpp gui/alive_test.cpp)
add_suite(teaching-tests course/bookmark_test.cpp course/progress_test.cpp cli/hand_in_test.cpp gui/teaching_test.cpp)
add_suite(course-tests cli/authoring_test.cpp course/course_test.cpp course/settings_test.cpp)
add_suite(checker-tests cli/check_test.cpp cli/program_api_test.cpp cli/run_test.cpp cli/schedule_test.cpp)
add_suite(install-tests cli/install_test.cpp lab/diagnosis_test.cpp)
add_suite(frame-tests gui/damage_test.cpp gui/paint_test.cpp gui/screen_test.cpp lab/frames_test.cpp LINK gui)
add_suite(export-tests cli/export_test.cpp lab/cpp_expression_test.cpp)
add_suite(bench-tests gui/bench_test.cpp lab/bench_test.cpp cli/tuned_test.cpp LINK gui runner)
add_suite(link-tests cli/via_test.cpp lab/frame_sizer_test.cpp lab/route_test.cpp protocol/wire_test.cpp runner/turn_test.cpp
  LINK runner)

# These need servers and root, so ctest does not know them. remote/run gives each a cluster of its own.
add_executable(remote-tests remote/grade_test.cpp remote/servers.cpp remote/slurm_test.cpp remote/ssh_test.cpp remote/window_test.cpp)
target_link_libraries(remote-tests PRIVATE test_support GTest::gmock_main)
add_dependencies(remote-tests hiplab)

add_executable(sandbox-stand-in sandbox/stand_in.cpp)
target_link_libraries(sandbox-stand-in PRIVATE sandbox)
add_suite(grading-tests grade/command_test.cpp grade/roll_test.cpp grade/transcript_test.cpp grade/verdicts_test.cpp
  sandbox/walls_test.cpp LINK grade PkgConfig::libzip)
add_dependencies(grading-tests sandbox-stand-in)

add_executable(estimate-bench bench/estimate_bench.cpp)
target_link_libraries(estimate-bench PRIVATE test_support)
add_dependencies(estimate-bench hiplab)
foreach(tool fit measure)
  add_executable(estimate-${tool} bench/estimate_${tool}.cpp)
  target_link_libraries(estimate-${tool} PRIVATE test_support)
  add_dependencies(estimate-${tool} runners)
endforeach()
hiplab_share(test-estimates ${CMAKE_CURRENT_SOURCE_DIR}/bench/estimates)

add_executable(window-bench bench/window/main.cpp bench/window/drag.cpp bench/window/edit.cpp bench/window/idle.cpp
  bench/window/live.cpp bench/window/memory.cpp bench/window/scale.cpp bench/window/start.cpp bench/window/views.cpp)
target_link_libraries(window-bench PRIVATE test_support X11::X11)
add_dependencies(window-bench hiplab)

add_executable(live-bench bench/live_bench.cpp)
target_link_libraries(live-bench PRIVATE lab)
add_dependencies(live-bench runners)

add_executable(relaunch bench/relaunch.cpp)
target_link_libraries(relaunch PRIVATE lab)
add_dependencies(relaunch runners)
