classfile_dep = declare_dependency(
  link_with: static_library(
    'classfile',
    [
      'annotations.c',
      'attributes.c',
      'bytecode.c',
      'classfile.c',
      'constants.c',
      'disassemble.c',
      'names.c',
      'opcodes.c',
      'outline.c',
      'probes.c',
      'reader.c',
    ],
    dependencies: support_dep,
  ),
  dependencies: support_dep,
)
