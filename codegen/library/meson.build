device_library = custom_target(
  'device-library',
  output: ['library_classes.c', 'library_bytes.c', 'device-library.bin'],
  depfile: 'library_classes.d',
  command: [find_program('embed'), find_program('javac'), '@OUTPUT@', '@DEPFILE@'],
)

library_dep = declare_dependency(
  link_with: static_library(
    'library',
    [device_library[0], device_library[1]],
    include_directories: project_includes,
  ),
  include_directories: project_includes,
)
