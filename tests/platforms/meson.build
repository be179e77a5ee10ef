test(
  'platforms-windows-compiles',
  find_program('windows-compiles'),
  args: [jdk_include, meson.project_build_root() / 'jni'],
  depends: shared_constants,
  timeout: 120,
)
