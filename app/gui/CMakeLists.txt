hiplab_library(gui canvas.cpp damage.cpp gui.cpp keys.cpp presenter.cpp theme.cpp window.cpp
  panels/assembly.cpp panels/buffers.cpp panels/controls.cpp panels/counts.cpp panels/editor.cpp panels/findings.cpp
  panels/header.cpp panels/help.cpp panels/history.cpp panels/layout.cpp panels/lesson.cpp panels/lesson_list.cpp
  panels/limits.cpp panels/memory.cpp panels/program.cpp panels/results.cpp panels/sweep.cpp panels/threads.cpp
  panels/schedule.cpp panels/timeline.cpp panels/timings.cpp panels/toolbar.cpp panels/verdict.cpp
  panels/buffers_footer.cpp panels/host.cpp panels/shared_memory.cpp panels/idle_lanes.cpp panels/listings.cpp panels/overlay.cpp panels/pointer.cpp
  panels/variants.cpp panels/views.cpp state/animator.cpp state/plane.cpp widgets/bins_view.cpp
  state/bench.cpp state/changes.cpp state/checker.cpp state/documents.cpp state/file_watch.cpp state/history.cpp
  state/insights.cpp state/kernels.cpp state/outside_editor.cpp state/pictures.cpp state/program.cpp
  state/text_buffer.cpp state/timeline.cpp
  widgets/bar_chart.cpp widgets/buffer_view.cpp widgets/code_editor.cpp widgets/code_view.cpp widgets/file_dialog.cpp
  widgets/markdown.cpp widgets/number_field.cpp widgets/paint.cpp widgets/plots.cpp widgets/syntax.cpp widgets/ui.cpp)
target_sources(gui PRIVATE
  panels/exercise.cpp panels/glossary.cpp panels/page.cpp panels/projector.cpp panels/sharing.cpp panels/step.cpp
  panels/benchmark.cpp state/benchmark.cpp
  state/assistant.cpp state/bench_settings.cpp state/lesson_watch.cpp state/records.cpp state/tutor.cpp)
target_sources(gui PRIVATE panels/connect.cpp state/bench_site.cpp state/connection.cpp)
# Every pixel of a video goes through it, and at -O2 GCC leaves its loops scalar.
set_source_files_properties(widgets/paint.cpp PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(gui PUBLIC lab PkgConfig::imgui PRIVATE glad glfw PkgConfig::freetype2 PkgConfig::md4c)

hiplab_share(fonts/regular ${HIPLAB_FONT_REGULAR})
hiplab_share(fonts/bold ${HIPLAB_FONT_BOLD})
hiplab_share(fonts/italic ${HIPLAB_FONT_ITALIC})
hiplab_share(fonts/code ${HIPLAB_FONT_CODE})
