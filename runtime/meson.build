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
    'opencl/calls.c',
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
    'launch/explain.c',
    'launch/launcher.c',
    'launch/plan/commands.c',
    'launch/plan/exits.c',
    'launch/plan/grid.c',
    'launch/plan/history.c',
    'launch/plan/pins.c',
    'launch/plan/planner.c',
    'launch/plan/queueing.c',
    'launch/plan/routes.c',
    'launch/plan/slices.c',
    'launch/plan/tile_choice.c',
    'launch/plan/variant_choice.c',
    'launch/plan/windows.c',
    'launch/run/argument_buffers.c',
    'launch/run/backlog.c',
    'launch/run/copied_arrays.c',
    'launch/run/dispatch.c',
    'launch/run/fault_buffer.c',
    'launch/run/overlap.c',
    'launch/run/packed_arrays.c',
    'launch/run/passes.c',
    'launch/run/pinned_arrays.c',
    'launch/run/runner.c',
    'launch/run/turns.c',
    'launch/split.c',
    'launch/survey/launch_survey.c',
    'memory/backup.c',
    'memory/buffer_pool.c',
    'memory/connection.c',
    'memory/connection_pool.c',
    'memory/coverage.c',
    'memory/event_log.c',
    'memory/host_copy.c',
    'memory/in_place_buffers.c',
    'memory/mapped_memory.c',
    'memory/marks.c',
    'memory/own_kernels.c',
    'memory/packed_buffer.c',
    'memory/page_locks.c',
    'memory/parallel_copy.c',
    'memory/resident_buffer.c',
    'memory/staging.c',
    'memory/transfer.c',
    'memory/zeroed_buffer.c',
    'variants/background.c',
    'variants/bins.c',
    'variants/candidates.c',
    'variants/deferred_build.c',
    'variants/subject.c',
    'variants/tuner.c',
    'variants/tuning.c',
    'variants/variant_cache.c',
  ],
  dependencies: opencl_dep,
)

runtime_dep = declare_dependency(
  link_with: [launch_library, opencl_library],
  dependencies: [opencl_dep, codegen_dep],
)
