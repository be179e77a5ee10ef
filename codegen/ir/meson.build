ir_dep = declare_dependency(
  link_with: static_library(
    'ir',
    [
      'build.c',
      'builtins.c',
      'calls.c',
      'copy.c',
      'edges.c',
      'flow.c',
      'fold.c',
      'ir.c',
      'liveness.c',
      'print.c',
      'trips.c',
      'validate.c',
      'variables.c',
    ],
    dependencies: support_dep,
  ),
  dependencies: support_dep,
)
