emit_fixture = static_library(
  'emit_fixture',
  ['fixture.c', 'interpret.c'],
  dependencies: [harness_dep, runtime_dep],
  build_by_default: false,
)

foreach name : ['graphs', 'names', 'shapes']
  test(
    'emit-' + name,
    executable(
      name + '_test',
      name + '_test.c',
      dependencies: [harness_dep, runtime_dep],
      link_with: emit_fixture,
      build_by_default: false,
    ),
    suite: 'sanitize',
    timeout: 300,
  )
endforeach
