# An unoptimised build packs its library with debug information.
if get_option('optimization') != '0'
  test('package-contents', find_program('contents'), args: bc2cl_jar, timeout: 120)
endif

use_jar = find_program('./jar')
test('package-jar', use_jar, args: bc2cl_jar, timeout: 300)

# conda-forge has these for x86-64.
if host_machine.cpu_family() == 'x86_64'
  foreach jdk : ['8', '11', '21', '25']
    test('package-jar-' + jdk, use_jar, args: [bc2cl_jar, '--jdk', jdk], suite: 'long', timeout: 1800)
  endforeach
  test('package-old-glibc', find_program('old-glibc'), args: bc2cl_jar, suite: 'long', timeout: 1800)
  test('package-proguard', find_program('./proguard'), args: bc2cl_jar, suite: 'long', timeout: 1800)
endif
test('package-release', find_program('release'), suite: 'long', timeout: 3600)
