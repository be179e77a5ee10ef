project(
  'bc2cl',
  'c',
  version: '0.2.0',
  license: 'Apache-2.0',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'werror=true', 'buildtype=release'],
)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DBC2CL_VERSION="@0@"'.format(meson.project_version()),
  '-fvisibility=hidden',
  '-Wshadow',
  '-Wmissing-prototypes',
  language: 'c',
)
if get_option('debug')
  add_project_arguments('-DBC2CL_VALIDATE_IR', language: 'c')
endif

cc = meson.get_compiler('c')
project_includes = include_directories('.', 'include')

# Each folder may use those above it.
subdir('support')
subdir('classfile')
subdir('codegen')
subdir('runtime')
subdir('api')
subdir('doctor')
subdir('cli')
subdir('jni')
subdir('java-shim')
subdir('examples')
subdir('bench')
subdir('tests')

install_data('LICENSE', 'NOTICE', 'README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', install_dir: get_option('datadir') / 'doc/bc2cl')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/bc2cl')

# All that is installed, without the tests and benchmarks.
alias_target('product', bc2cl_cli, bc2cl_jar, jni_library, libbc2cl)
# What scripts/release needs for each platform.
alias_target('native', bc2cl_cli, jni_library)
