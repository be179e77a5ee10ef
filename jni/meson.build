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

# Against a newer glibc, the library compiles support/os for itself, so that it still loads on 2.28.
has_newer_glibc = cc.compiles('''#include <features.h>
_Static_assert(__GLIBC_MINOR__ > 28, "");''')
any_glibc_dep = has_newer_glibc ? declare_dependency(
  sources: [os_sources, '../support/os/linux/any_glibc.c'],
  compile_args: ['-include', meson.project_source_root() / 'support/os/linux/any_glibc.h'],
) : []

# It carries its own copy of the translator and the runtime, so that it is the only file to load.
jni_library = shared_library(
  'bc2cl_jni',
  [
    'arrays.c',
    'child_trial.c',
    'collector.c',
    'device_library.c',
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
  override_options: has_newer_glibc ? 'b_lundef=false' : [],
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  dependencies: [runtime_dep, codegen_dep, doctor_dep, jni_headers_dep, any_glibc_dep],
  install: true,
)
