emit_fixture_dep = declare_dependency(
  link_with: static_library(
    'emit_fixture',
    ['fixture.c', 'interpret.c', emit_sources],
    dependencies: [harness_dep, ir_dep, opencl_dep],
    link_with: opencl_library,
    build_by_default: false,
  ),
  dependencies: [harness_dep, ir_dep, opencl_dep],
)

foreach name : ['graphs', 'names', 'shapes']
  test(
    'emit-' + name,
    executable(name + '_test', name + '_test.c', dependencies: emit_fixture_dep, build_by_default: false),
    suite: 'sanitize',
    timeout: 300,
  )
endforeach
