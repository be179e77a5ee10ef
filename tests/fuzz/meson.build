# libFuzzer comes with clang, and is guided only by code that was compiled for it. So the tests
# here make a build folder of their own, and only such a folder has the fuzzers.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  shared_sources = [
    'bundle.c',
    '../../cli/characters.c',
    '../../cli/files.c',
    '../../cli/messages.c',
  ]
  executable(
    'seeds',
    ['seeds.c', shared_sources, '../../cli/jar.c', '../../cli/jdk.c', '../../cli/location.c'],
    dependencies: [declared_dep, dependency('libzip')],
  )
  foreach name : ['parser', 'translator']
    executable(
      name + '_fuzzer',
      [name + '_fuzzer.c', 'mutate.c', shared_sources],
      dependencies: declared_dep,
      link_args: '-fsanitize=fuzzer',
    )
  endforeach
  subdir_done()
endif

if not is_variable('java_test_classes')
  subdir_done()
endif

test(
  'fuzz-lanes',
  find_program('lanes'),
  args: meson.project_build_root(),
  depends: bc2cl_jar,
  suite: 'long',
  timeout: 14400,
)

test(
  'fuzz-loops',
  find_program(meson.project_source_root() / 'scripts/fuzz'),
  args: ['--loops', '--count', '3000'],
  env: {'BUILD': meson.project_build_root(), 'POCL_WORK_GROUP_SPECIALIZATION': '0'},
  depends: bc2cl_jar,
  suite: 'long',
  timeout: 14400,
)

run_fuzzer = find_program('run')
quick_seeds = [java_test_classes['objects'], java_test_classes['fuzz']]
all_seeds = [java_test_classes['fuzz']]
foreach folder : ['language', 'objects', 'faults', 'library', 'programs', 'usage', 'exits', 'heap']
  all_seeds += java_test_classes[folder]
endforeach

foreach name, runs : {'parser': '20000', 'translator': '500'}
  test(
    'fuzz-' + name,
    run_fuzzer,
    args: [meson.current_build_dir() / 'quick', '0', name, quick_seeds, '--', '-seed=1',
           '-runs=' + runs],
    timeout: 900,
  )
  test(
    'fuzz-' + name + '-long',
    run_fuzzer,
    args: [meson.current_build_dir() / 'thorough', '1', name, all_seeds, '--', '-max_total_time=3600'],
    suite: 'long',
    timeout: 7200,
  )
endforeach
