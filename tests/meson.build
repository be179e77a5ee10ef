# Tests in the suite 'sanitize' also run under ASan and UBSan, and those in 'threads' under
# ThreadSanitizer. Without Check, whatever uses harness_dep is left out of the build.
check_dep = dependency('check', required: false, disabler: true)

# The suite 'long' runs only when it is named: `meson test --suite long`, or `scripts/test --long`.
add_test_setup(
  'default',
  exclude_suites: 'long',
  is_default: true,
  # The sanitizer guesses the bounds of a driver's thread-local storage from its address, and for
  # some addresses the leak check then crashes.
  env: {'ASAN_OPTIONS': 'intercept_tls_get_addr=0'},
)

# Meson has malloc fill each block with garbage, and PoCL allocates 256 MiB for each binary that
# goes to the disk cache. Tests that mostly fill that cache run without the garbage.
unperturbed = {'MALLOC_PERTURB_': '0'}

harness_dep = declare_dependency(
  link_with: static_library(
    'harness',
    'harness/harness.c',
    dependencies: [check_dep, support_dep],
    build_by_default: false,
  ),
  dependencies: [check_dep, support_dep],
)

compile_kernels = [find_program('javac'), '-g', '-cp', bc2cl_jar, '-d', '@OUTPUT@', '@INPUT@']

subdir('support')
subdir('classfile')
subdir('codegen')
subdir('declared')
subdir('emit')
subdir('runtime')
subdir('doctor')
subdir('cli')
subdir('process')
subdir('failing')
subdir('java')
subdir('drivers')
subdir('spark')
subdir('fuzz')
subdir('package')
subdir('platforms')
subdir('manual')
subdir('layers')
subdir('bench')
