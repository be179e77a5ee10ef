library_table = custom_target(
  'device-library',
  output: 'library_classes.c',
  depfile: 'library_classes.d',
  command: [find_program('embed'), find_program('javac'), '@OUTPUT@', '@DEPFILE@'],
)

library_dep = declare_dependency(
  link_with: static_library('library', library_table, include_directories: project_includes),
  include_directories: project_includes,
)
