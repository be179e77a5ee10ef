test(
  'manual',
  find_program('pages'),
  args: meson.project_build_root(),
  depends: [bc2cl_cli, bc2cl_jar, libbc2cl],
  env: unperturbed,
  timeout: 600,
)
test('manual-contributing', find_program('contributing'), suite: 'long', timeout: 3600)

run_examples = find_program('examples')
test('examples', run_examples, args: bc2cl_jar, env: unperturbed, timeout: 600)
test('examples-kotlin', run_examples, args: [bc2cl_jar, 'kotlin'], suite: 'long', timeout: 1800)
