declared_kernels = custom_target(input: 'Kernels.java', output: 'classes', command: compile_kernels)

declared_test = executable(
  'declared_test',
  'declared_test.c',
  dependencies: [api_dep, declared_dep, harness_dep],
  link_args: '-Wl,--wrap=calloc',
  build_by_default: false,
)
declared_environment = {'KERNEL_CLASSES': declared_kernels.full_path()}

test(
  'declared',
  declared_test,
  depends: declared_kernels,
  env: declared_environment,
  suite: 'sanitize',
  timeout: 300,
)
test(
  'declared-long',
  declared_test,
  depends: declared_kernels,
  env: declared_environment + {'EVERY_ALLOCATION': '1'},
  suite: ['long', 'sanitize'],
  timeout: 7200,
)
