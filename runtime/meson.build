# Only the headers: opencl/loader.c finds the library at run time.
opencl_headers_dep = dependency('OpenCL').partial_dependency(compile_args: true, includes: true)

opencl_dep = declare_dependency(
  dependencies: [opencl_headers_dep, xxhash_dep, os_dep],
  # Contexts and threads last as long as the process, so the code must too.
  link_args: '-Wl,-z,nodelete',
)

opencl_library = static_library(
  'opencl',
  [
    'error.c',
    'opencl/cache.c',
    'opencl/device.c',
    'opencl/driver.c',
    'opencl/kernel.c',
    'opencl/loader.c',
    'opencl/pocl.c',
    'opencl/program.c',
    'opencl/queue.c',
    'opencl/status.c',
    'opencl/workarounds.c',
  ],
  dependencies: opencl_dep,
)

# Calls the functions of codegen/variant.h, which its tests replace with their own.
launch_library = static_library(
  'launch',
  [
    'launch/background.c',
    'launch/cargo.c',
    'launch/choice.c',
    'launch/copier.c',
    'launch/coverage.c',
    'launch/depot.c',
    'launch/dispatch.c',
    'launch/duration.c',
    'launch/explain.c',
    'launch/grid.c',
    'memory/host_copy.c',
    'launch/hosted.c',
    'launch/journal.c',
    'launch/launcher.c',
    'launch/locked.c',
    'launch/marks.c',
    'launch/overlap.c',
    'launch/parcel.c',
    'launch/split.c',
    'launch/plan.c',
    'launch/recipe.c',
    'memory/page_locks.c',
    'launch/repertoire.c',
    'memory/resident_buffer.c',
    'launch/schedule.c',
    'launch/shortcuts.c',
    'launch/staging.c',
    'launch/station.c',
    'launch/transfer.c',
    'launch/tuner.c',
    'launch/windows.c',
    'memory/host_copy.c',
    'memory/page_locks.c',
    'memory/resident_buffer.c',
  ],
  dependencies: opencl_dep,
)

runtime_dep = declare_dependency(
  link_with: [launch_library, opencl_library],
  dependencies: [opencl_dep, codegen_dep],
)
