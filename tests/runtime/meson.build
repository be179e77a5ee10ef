# The launcher's suites link with scripts in place of the translator.
scripted_dep = declare_dependency(
  sources: ['event_watch.c', 'script.c'],
  link_with: [launch_library, opencl_library],
  dependencies: opencl_dep,
)

planning_dep = declare_dependency(sources: 'planning.c', dependencies: scripted_dep)

runtime_environment = unperturbed + {
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@/driver-leaks"'.format(
    meson.current_source_dir(),
  ),
  'TSAN_OPTIONS': 'atexit_sleep_ms=0',
}

# PoCL loads its library of built-in functions in the first build of each process. These suites
# have many cases that build, and none that changes the process, so their cases share one.
unforked_suites = ['exits', 'transfer']

runtime_suites = {}
foreach name, under_test : {
  'api': runtime_dep,
  'backlog': scripted_dep,
  'cache': runtime_dep,
  'deferred': scripted_dep,
  'exits': scripted_dep,
  'launch': scripted_dep,
  'page_locks': scripted_dep,
  'plan': planning_dep,
  'plan_exits': planning_dep,
  'plan_grid': planning_dep,
  'transfer': scripted_dep,
  'tuner': scripted_dep,
}
  runtime_suites += {
    name: executable(
      name + '_test',
      name + '_test.c',
      dependencies: [harness_dep, under_test],
      build_by_default: false,
    ),
  }
  test(
    'runtime-' + name,
    runtime_suites[name],
    env: runtime_environment + (name in unforked_suites ? {'CK_FORK': 'no'} : {}),
    # The whole search takes too long under a sanitizer.
    suite: name == 'tuner' ? [] : 'sanitize',
    timeout: 300,
  )
endforeach

foreach name : ['api', 'backlog', 'cache', 'deferred', 'transfer', 'tuner']
  test(
    'runtime-' + name + '-threads',
    runtime_suites[name],
    env: runtime_environment + {'CK_RUN_CASE': 'threads'},
    suite: ['sanitize', 'threads'],
    timeout: 300,
  )
endforeach

test(
  'runtime-workarounds',
  executable(
    'workarounds_test',
    'workarounds_test.c',
    dependencies: [harness_dep, runtime_dep],
    build_by_default: false,
  ),
  env: {'SOURCE_ROOT': meson.project_source_root()},
  suite: 'sanitize',
)

test(
  'runtime-installed',
  find_program('installed'),
  args: meson.project_build_root(),
  depends: libbc2cl,
  timeout: 120,
)
