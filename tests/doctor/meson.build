test(
  'doctor',
  executable(
    'drivers_test',
    'drivers_test.c',
    dependencies: [harness_dep, doctor_dep],
    build_by_default: false,
  ),
  env: {'PCI_BUS': meson.current_source_dir() / 'bus'},
  suite: 'sanitize',
)
