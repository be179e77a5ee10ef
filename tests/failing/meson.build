# A second libbc2cl_jni.so: the product's own objects, linked to a layer that can fail.
failing_sources = files('layer.c', 'memory.c', 'opencl.c', 'pins.c')
wrapped_functions = run_command(
  'sed',
  '-nE',
  's/^WRAP\\([^,]*, (\\w+).*/-Wl,--wrap=\\1/p',
  failing_sources,
  check: true,
).stdout().split()

failing_library = shared_library(
  'bc2cl_jni',
  failing_sources,
  objects: jni_library.extract_all_objects(recursive: false),
  link_args: wrapped_functions + '-Wl,--exclude-libs,ALL',
  override_options: 'b_lundef=false',
  # The layer itself calls a few OpenCL functions that the runtime's table lacks.
  dependencies: [runtime_dep, codegen_dep, doctor_dep, jni_headers_dep, dependency('OpenCL')],
  build_by_default: false,
)
