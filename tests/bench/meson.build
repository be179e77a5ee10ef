test('bench', find_program('run'), args: bc2cl_jar, depends: bench_measure, timeout: 120)
