cli_kernels = custom_target(
  input: files(
    'kernels/Plain.java',
    'kernels/demo/Base.java',
    'kernels/demo/Derived.java',
    'kernels/demo/Outer.java',
    'kernels/demo/refused/Chatty.java',
    'kernels/demo/refused/Mapping.java',
    'kernels/demo/shapes/Numbers.java',
    'kernels/demo/shapes/Shape.java',
  ),
  output: 'classes',
  command: compile_kernels,
)

test(
  'cli',
  find_program('run'),
  args: [bc2cl_cli, cli_kernels, bc2cl_jar],
  suite: 'sanitize',
  timeout: 300,
)

test(
  'cli-remedies',
  find_program('remedies'),
  args: [bc2cl_cli, bc2cl_jar],
  suite: 'long',
  timeout: 300,
)
