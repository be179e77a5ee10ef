confine = executable('confine', 'confine.c', build_by_default: false)
host_test = executable(
  'host_test',
  'host_test.c',
  dependencies: [harness_dep, doctor_dep],
  build_by_default: false,
)
process_steps = custom_target(input: 'Steps.java', output: 'classes', command: compile_kernels)

test(
  'process',
  find_program('run'),
  args: [bc2cl_cli, bc2cl_jar, process_steps, confine, host_test],
  timeout: 600,
)

stray_driver = shared_module(
  'stray_driver',
  'stray_driver.c',
  dependencies: opencl_headers_dep,
  build_by_default: false,
)
test('stray-driver', find_program('stray-driver'), args: [bc2cl_cli, stray_driver], timeout: 120)
