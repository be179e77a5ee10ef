bc2cl_cli = executable(
  'bc2cl',
  [
    'characters.c',
    'class_path.c',
    'commands.c',
    'devices.c',
    'files.c',
    'findings.c',
    'homes.c',
    'inputs.c',
    'jar.c',
    'jdk.c',
    'json.c',
    'kernels.c',
    'location.c',
    'main.c',
    'members.c',
    'messages.c',
    'options.c',
    'problems.c',
  ],
  dependencies: [api_dep, classfile_dep, doctor_dep, dependency('libzip')],
  install: true,
)

install_man('bc2cl.1')
