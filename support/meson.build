xxhash_dep = dependency('libxxhash').partial_dependency(compile_args: true, includes: true)

support_dep = declare_dependency(
  link_with: static_library(
    'support',
    ['arena.c', 'graph.c', 'map.c', 'text.c', 'vec.c'],
    include_directories: project_includes,
    dependencies: xxhash_dep,
    c_args: get_option('b_sanitize').contains('address') ? '-DBC2CL_SEPARATE_ALLOCATIONS' : [],
  ),
  include_directories: project_includes,
)

subdir('os')
