javac = find_program('javac')

# The headers of the JDK that the compiler belongs to.
jdk_include = run_command(
  'sh',
  '-c',
  'echo "$(dirname "$(realpath "$0")")/../include"',
  javac.full_path(),
  check: true,
).stdout().strip()

shared_constants = custom_target(
  input: 'shared.txt',
  output: ['shared.h', 'Shared.java'],
  command: [find_program('generate-shared'), '-vc=@OUTPUT0@', '-vjava=@OUTPUT1@', '@INPUT@'],
)

# It carries its own copy of the translator and the runtime, so that it is the only file to load.
jni_library = shared_library(
  'bc2cl_jni',
  [
    'arrays.c',
    'collector.c',
    'devices.c',
    'fields.c',
    'jvm.c',
    'launcher.c',
    'loaded_classes.c',
    'program.c',
    'translator.c',
    '../support/os/any_glibc.c',
    os_sources,
    shared_constants[0],
  ],
  c_args: [
    '-Wno-unused-parameter', # JNI dictates the parameters of every native method and hook
    '-include',
    meson.project_source_root() / 'support/os/any_glibc.h',
  ],
  override_options: 'b_lundef=false',
  include_directories: include_directories(
    jdk_include,
    jdk_include / host_machine.system(),
    is_system: true,
  ),
  link_args: '-Wl,--exclude-libs,ALL',
  dependencies: [runtime_dep, codegen_dep, doctor_dep],
  install: true,
)
