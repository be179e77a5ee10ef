test(
  'support',
  executable('support_test', 'support_test.c', dependencies: harness_dep, build_by_default: false),
  suite: 'sanitize',
)
test(
  'support-environment',
  executable(
    'environment_test',
    'environment_test.c',
    dependencies: [harness_dep, os_dep],
    build_by_default: false,
  ),
  suite: 'sanitize',
)
