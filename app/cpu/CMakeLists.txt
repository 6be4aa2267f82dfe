if(NOT TARGET sdk_llvm)
  return()
endif()

hiplab_library(cpu
  compiler/assembly.cpp compiler/probes.cpp compiler/weights.cpp
  compiler/shortcuts.cpp compiler/stalls.cpp counting/footprint.cpp counting/gauge.cpp
  counting/request.cpp counting/sampler.cpp counting/tally.cpp counting/tracer.cpp counting/whole_grid.cpp
  compiler/block_variables.cpp compiler/program.cpp compiler/retarget.cpp compiler/split.cpp compiler/target.cpp
  compiler/translate.cpp compiler/unsupported.cpp compiler/waits.cpp compiler/wrappers.cpp
  runtime/device.cpp runtime/device_library.cpp runtime/fault_guard.cpp runtime/mapping.cpp runtime/memory.cpp
  runtime/modules.cpp runtime/scheduler.cpp runtime/workers.cpp
  runtime/allocations.cpp runtime/call.cpp runtime/copies.cpp runtime/fault_wording.cpp runtime/launch.cpp
  runtime/registry.cpp runtime/streams.cpp
  runtime/blas.cpp runtime/device_maths.cpp runtime/tuning.cpp
  clang.cpp compiler/check_accesses.cpp compiler/check_locals.cpp compiler/check_writes.cpp
  compiler/host_places.cpp compiler/memory_uses.cpp
  compiler/meter.cpp compiler/names.cpp standby.cpp
  compiler/regions.cpp compiler/lanes/accesses.cpp compiler/lanes/gang.cpp
  compiler/lanes/operations.cpp compiler/lanes/plan.cpp compiler/lanes/strides.cpp compiler/lanes/widen.cpp
  checking/checker.cpp checking/grouping.cpp checking/launch_check.cpp checking/order.cpp checking/region.cpp
  checking/wording.cpp)
target_link_libraries(cpu PUBLIC protocol PRIVATE sdk_llvm fmt::fmt-header-only)
set_source_files_properties(clang.cpp PROPERTIES COMPILE_DEFINITIONS HIPLAB_CLANG="${HIPLAB_CLANG}")
hiplab_share(engine ${CMAKE_CURRENT_SOURCE_DIR}/include)
