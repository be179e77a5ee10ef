codegen_kernels = custom_target(input: 'Kernels.java', output: 'classes', command: compile_kernels)

foreach name : ['builtins', 'interval', 'ir', 'translator']
  test(
    'codegen-' + name,
    executable(
      name + '_test',
      name + '_test.c',
      dependencies: [declared_dep, harness_dep],
      build_by_default: false,
    ),
    depends: codegen_kernels,
    env: {'KERNEL_CLASSES': codegen_kernels.full_path()},
    suite: 'sanitize',
    timeout: 300,
  )
endforeach
