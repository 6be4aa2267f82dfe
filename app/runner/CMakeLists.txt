# The parts that make no HIP call are built once for all three runners.
hiplab_library(runner
  builtin_headers.cpp connection.cpp diagnostics.cpp host_data.cpp referee.cpp sampling.cpp serial_loop.cpp
  turn.cpp)
target_link_libraries(runner PUBLIC protocol PRIVATE fmt::fmt-header-only)

add_custom_target(runners)

function(add_runner backend sdk needs)
  set(name hiplab-runner-${backend})
  if(NOT TARGET ${sdk})
    message(STATUS "Left out ${name}: ${needs} was not found")
    file(REMOVE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name})
    return()
  endif()
  message(STATUS "Building ${name}")
  add_executable(${name} device.cpp kernels.cpp main.cpp session.cpp workspace.cpp ${ARGN})
  string(TOUPPER ${backend} upper)
  target_compile_definitions(${name} PRIVATE HIPLAB_RUNNER_${upper})
  target_link_libraries(${name} PRIVATE runner fmt::fmt-header-only ${sdk})
  add_dependencies(runners ${name})
endfunction()

add_runner(cpu cpu "LLVM 19 with its clang" platform/cpu.cpp platform/cpu_inspection.cpp platform/cpu_stage.cpp)
add_runner(hip sdk_rocm "ROCm's HIP (looked in ROCM_PATH, /opt/rocm and the system)" platform/gpu.cpp platform/rocm.cpp)
add_runner(cuda sdk_cuda "the CUDA toolkit (looked in CUDA_HOME, /usr/local/cuda and the system)"
           platform/gpu.cpp platform/cuda.cpp)
if(TARGET hiplab-runner-cuda)
  target_link_libraries(hiplab-runner-cuda PRIVATE names)
endif()
