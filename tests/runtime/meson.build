# The launcher's suites link with scripts in place of the translator.
scripted_dep = declare_dependency(
  sources: 'script.c',
  link_with: [launch_library, opencl_library],
  dependencies: opencl_dep,
)

foreach name, setup : {
  'api': [runtime_dep, ['sanitize', 'threads']],
  'cache': [runtime_dep, ['sanitize']],
  'launch': [scripted_dep, ['sanitize']],
  'transfer': [scripted_dep, ['sanitize', 'threads']],
}
  test(
    'runtime-' + name,
    executable(
      name + '_test',
      name + '_test.c',
      dependencies: [harness_dep, setup[0]],
      build_by_default: false,
    ),
    suite: setup[1],
    timeout: 300,
  )
endforeach

test(
  'runtime-installed',
  find_program('installed'),
  args: meson.project_build_root(),
  depends: libbc2cl,
  timeout: 120,
)
