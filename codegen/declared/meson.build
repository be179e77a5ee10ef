declared_dep = declare_dependency(
  link_with: static_library(
    'declared',
    [
      'candidates.c',
      'catalog.c',
      'containers.c',
      'declared.c',
      'destinations.c',
      'functions.c',
      'layout.c',
      'origins.c',
      'search.c',
      'tracer.c',
      'uses.c',
    ],
    dependencies: [classfile_dep, codegen_dep],
  ),
  dependencies: [classfile_dep, codegen_dep],
)
