hiplab_library(lab
  backend.cpp bench.cpp calibration.cpp figures.cpp sweep.cpp diagnosis.cpp export.cpp launcher.cpp operator.cpp request.cpp runner_link.cpp survey.cpp watchdog.cpp
  amd_traps.cpp machine.cpp self_test.cpp
  gpu_build.cpp
  frame_sizer.cpp questions.cpp route.cpp setup.cpp site.cpp tunnel.cpp
  cpp_expression.cpp host_code.cpp schedule.cpp standalone.cpp
  estimating.cpp exercise.cpp experiment.cpp observation.cpp program_launch.cpp validation.cpp
  program.cpp wording.cpp)
target_link_libraries(lab PUBLIC course estimate media protocol fmt::fmt)
