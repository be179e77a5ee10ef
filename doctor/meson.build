doctor_dep = declare_dependency(
  link_with: static_library('doctor', ['doctor.c', 'drivers.c'], dependencies: runtime_dep),
  dependencies: runtime_dep,
)
