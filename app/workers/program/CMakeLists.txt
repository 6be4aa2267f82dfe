if(NOT TARGET engine)
  file(REMOVE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/hiplab-program)
  return()
endif()

add_executable(hiplab-program)
hiplab_sources(hiplab-program .)
# A learner's program is loaded into this one, and finds every HIP call here.
target_link_libraries(hiplab-program PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,engine>)
target_link_options(hiplab-program PRIVATE LINKER:--export-dynamic-symbol=hip* LINKER:--export-dynamic-symbol=__hip*)
add_dependencies(runners hiplab-program)
