if not is_variable('java_test_classes')
  subdir_done()
endif

driver_test_classes = []
foreach folder : ['language', 'objects', 'faults', 'maths', 'programs', 'usage']
  driver_test_classes += java_test_classes[folder]
endforeach

foreach driver : ['oclgrind', 'intel', 'pocl7']
  test(
    'drivers-' + driver,
    find_program('run'),
    args: [driver, bc2cl_jar, junit, driver_test_classes],
    suite: 'long',
    timeout: 7200,
  )
endforeach

test(
  'drivers-rusticl',
  find_program('rusticl'),
  args: [bc2cl_jar, junit, java_test_classes['arithmetic']],
  suite: 'long',
  timeout: 7200,
)
