javac = find_program('javac')

# The headers of the JDK that the compiler belongs to. Those for this machine's system serve for any
# 64-bit one, but for how Windows marks an export.
jdk_include = run_command(
  'sh',
  '-c',
  'echo "$(dirname "$(realpath "$0")")/../include"',
  javac.full_path(),
  check: true,
).stdout().strip()

jni_headers_dep = declare_dependency(
  include_directories: include_directories(
    jdk_include,
    jdk_include / build_machine.system(),
    is_system: true,
  ),
  compile_args: [
    '-Wno-unused-parameter', # JNI dictates the parameters of every native method and hook
    is_windows ? '-DJNIEXPORT=__declspec(dllexport)' : [],
  ],
)

shared_constants = custom_target(
  input: 'shared.txt',
  output: ['shared.h', 'Shared.java'],
  command: [find_program('generate-shared'), '-vc=@OUTPUT0@', '-vjava=@OUTPUT1@', '@INPUT@'],
)

# On Linux the library compiles support/os for itself, so that it loads on an older glibc.
any_glibc_dep = is_linux ? declare_dependency(
  sources: [os_sources, '../support/os/linux/any_glibc.c'],
  compile_args: ['-include', meson.project_source_root() / 'support/os/linux/any_glibc.h'],
  link_args: '-Wl,--exclude-libs,ALL',
) : []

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
    shared_constants[0],
  ],
  name_prefix: is_windows ? '' : 'lib',
  override_options: is_linux ? 'b_lundef=false' : [],
  dependencies: [runtime_dep, codegen_dep, doctor_dep, jni_headers_dep, any_glibc_dep],
  install: true,
)
