bench_measure = executable('measure', 'measure.c', dependencies: api_dep, build_by_default: false)
