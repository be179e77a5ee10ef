opencl_dep = declare_dependency(
  dependencies: [
    dependency('OpenCL'),
    dependency('threads'),
    cc.find_library('dl'),
    xxhash_dep,
    support_dep,
  ],
  # Contexts and threads last as long as the process, so the code must too.
  link_args: '-Wl,-z,nodelete',
)

opencl_library = static_library(
  'opencl',
  [
    'error.c',
    'opencl/cache.c',
    'opencl/device.c',
    'opencl/kernel.c',
    'opencl/program.c',
    'opencl/queue.c',
    'opencl/signals.c',
    'opencl/status.c',
  ],
  dependencies: opencl_dep,
)

runtime_dep = declare_dependency(link_with: opencl_library, dependencies: opencl_dep)
