jar = find_program('jar')
shim_sources = meson.current_source_dir() / 'src'
version = {'VERSION': meson.project_version()}
pom = configure_file(input: 'pom.xml.in', output: 'bc2cl.pom', configuration: version)

# Names of functions stay, for the JVM's crash reports. An unoptimised build is for a debugger.
packed_library = get_option('optimization') == '0' ? jni_library : custom_target(
  input: jni_library,
  output: 'libbc2cl_jni.so',
  command: [find_program('strip'), '--strip-debug', '-o', '@OUTPUT@', '@INPUT@'],
)

# An instrumented library is for this machine alone.
is_instrumented = get_option('b_sanitize') != 'none' or get_option('b_coverage')
glibc_check = is_instrumented or not is_linux ? [] : custom_target(
  input: jni_library,
  output: 'glibc-checked',
  command: [find_program('check-glibc'), '@INPUT@'],
  capture: true,
)

bc2cl_jar = custom_target(
  'bc2cl.jar',
  output: 'bc2cl.jar',
  depfile: 'bc2cl.jar.d',
  command: [
    find_program('build-jar'),
    javac,
    jar,
    shim_sources,
    shared_constants[1],
    '@OUTPUT@',
    '@DEPFILE@',
    configure_file(input: 'manifest.in', output: 'manifest', configuration: version),
    packed_library,
    'bc2cl/native/@0@-@1@/libbc2cl_jni.so'.format(host_machine.system(), host_machine.cpu_family()),
    device_library[2],
    'bc2cl/native/device-library.bin',
    pom,
    'META-INF/maven/bc2cl/bc2cl/pom.xml',
    files('bc2cl.pro'),
    'META-INF/proguard/bc2cl.pro',
    files('../LICENSE'),
    'META-INF/LICENSE',
    files('../NOTICE'),
    'META-INF/NOTICE',
  ],
  depends: glibc_check,
  build_by_default: true,
  install: true,
  install_dir: get_option('datadir') / 'java',
)

# These depend on the jar, and through it on every source.
sources_jar = custom_target(
  'bc2cl-sources.jar',
  output: 'bc2cl-sources.jar',
  command: [jar, 'cf', '@OUTPUT@', '-C', shim_sources, '.'],
  depends: bc2cl_jar,
)
javadoc_jar = custom_target(
  'bc2cl-javadoc.jar',
  output: 'bc2cl-javadoc.jar',
  command: [
    find_program('build-javadoc'),
    find_program('javadoc'),
    jar,
    shim_sources,
    bc2cl_jar,
    '@OUTPUT@',
    'bc2cl ' + meson.project_version(),
  ],
)
