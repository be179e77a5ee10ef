# Every call that the libraries make to the operating system. A port replaces this folder.
os_sources = files(
  'clock.c',
  'environment.c',
  'exit.c',
  'folder.c',
  'gate.c',
  'hardware.c',
  'imports.c',
  'library.c',
  'linker.c',
  'place.c',
  'signals.c',
  'thread.c',
)

os_dep = declare_dependency(
  link_with: static_library('os', os_sources, dependencies: support_dep),
  dependencies: [dependency('threads'), cc.find_library('dl'), support_dep],
)
