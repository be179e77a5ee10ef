declared_kernels = custom_target(input: 'Kernels.java', output: 'classes', command: compile_kernels)

test(
  'declared',
  executable(
    'declared_test',
    'declared_test.c',
    dependencies: [api_dep, declared_dep, harness_dep],
    build_by_default: false,
  ),
  depends: declared_kernels,
  env: {'KERNEL_CLASSES': declared_kernels.full_path()},
  suite: 'sanitize',
)
