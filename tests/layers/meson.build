test('lint-layers', find_program('run'), timeout: 120)
