bc2cl_jar = custom_target(
  'bc2cl.jar',
  output: 'bc2cl.jar',
  depfile: 'bc2cl.jar.d',
  command: [
    find_program('build-jar'),
    javac,
    find_program('jar'),
    meson.current_source_dir() / 'src',
    '@OUTPUT@',
    '@DEPFILE@',
    meson.project_version(),
    host_machine.system() + '-' + host_machine.cpu_family(),
    jni_library,
  ],
  build_by_default: true,
  install: true,
  install_dir: get_option('datadir') / 'java',
)
