test(
  'platforms-windows-compiles',
  find_program('windows-compiles'),
  args: [jdk_include, meson.project_build_root() / 'jni'],
  depends: shared_constants,
  timeout: 120,
)

# The rest need wine, conda-forge's tools for x86-64, and the Java tests.
if meson.is_cross_build() or host_machine.cpu_family() != 'x86_64' or not is_variable('java_test_classes')
  subdir_done()
endif

keep_handlers = shared_module(
  'keep_handlers',
  'keep_handlers.c',
  dependencies: system_dep,
  build_by_default: false,
)

release_needs = [cli_kernels, keep_handlers]
foreach folder : ['language', 'objects', 'faults', 'usage']
  release_needs += java_test_classes[folder]
endforeach

# They share one folder for the release, so they take turns.
foreach name, arguments : {
  'binaries': [],
  'linux': [meson.project_build_root(), junit],
  'windows': [meson.project_build_root(), junit],
  'aarch64': [meson.project_build_root()],
}
  test(
    'platforms-' + name,
    find_program('with-release'),
    args: [meson.current_source_dir() / name, arguments],
    depends: release_needs,
    suite: 'long',
    is_parallel: false,
    timeout: 7200,
  )
endforeach

test(
  'platforms-posix',
  find_program('posix'),
  args: meson.current_build_dir() / 'without-linux',
  suite: 'long',
  timeout: 7200,
)
