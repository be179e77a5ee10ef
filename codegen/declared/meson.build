declared_dep = declare_dependency(
  link_with: static_library(
    'declared',
    ['candidates.c', 'catalog.c', 'declared.c', 'layout.c'],
    dependencies: [classfile_dep, codegen_dep],
  ),
  dependencies: [classfile_dep, codegen_dep],
)
