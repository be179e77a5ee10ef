if not is_variable('java_test_classes')
  subdir_done()
endif

run_spark = find_program('run')
test('spark-addresses', run_spark, args: [bc2cl_jar, junit, 'test_addresses'], timeout: 120)
test('spark', run_spark, args: [bc2cl_jar, junit], suite: 'long', timeout: 3600)
