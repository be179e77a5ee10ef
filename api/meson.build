# libbc2cl.so exports what include/bc2cl declares, and nothing else.
api_sources = files('translate.c')

libbc2cl = shared_library(
  'bc2cl',
  api_sources,
  link_whole: opencl_library,
  dependencies: [declared_dep, runtime_dep],
  version: meson.project_version(),
  install: true,
)
libbc2cl_dep = declare_dependency(link_with: libbc2cl, include_directories: project_includes)

# The same functions, for programs that carry their own copy.
api_dep = declare_dependency(sources: api_sources, dependencies: [declared_dep, runtime_dep])

install_subdir('../include/bc2cl', install_dir: get_option('includedir'), install_tag: 'devel')

import('pkgconfig').generate(
  name: 'bc2cl',
  description: 'Translates JVM bytecode to OpenCL C, and runs OpenCL kernels',
  libraries: ['-L${libdir}', '-lbc2cl'],
)
