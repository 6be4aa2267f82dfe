# The programs that hiplab starts. Each adds itself to this target.
add_custom_target(runners)

foreach(worker runner relay program sandbox)
  add_subdirectory(${worker})
endforeach()
