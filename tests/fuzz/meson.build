# libFuzzer comes with clang, and is guided only by code that was compiled for it.
if not get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  subdir_done()
endif

fuzz_seeds = executable(
  'seeds',
  ['seeds.c', 'bundle.c', '../../cli/files.c', '../../cli/messages.c'],
  dependencies: declared_dep,
  build_by_default: false,
)

foreach name : ['parser', 'translator']
  fuzzer = executable(
    name + '_fuzzer',
    [name + '_fuzzer.c', 'bundle.c', 'mutate.c'],
    dependencies: declared_dep,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
