sample_class = custom_target(
  input: 'Sample.java',
  output: 'Sample.class',
  command: [find_program('javac'), '-g', '-d', '@OUTDIR@', '@INPUT@'],
)

foreach name : ['classfile', 'bytecode']
  test(
    name,
    executable(
      name + '_test',
      [name + '_test.c', 'builder.c'],
      dependencies: [classfile_dep, harness_dep],
      build_by_default: false,
    ),
    depends: sample_class,
    env: {'SAMPLE_CLASS': sample_class.full_path()},
    suite: 'sanitize',
    timeout: 300,
  )
endforeach
