# Every call that the libraries make beyond the C standard library. A port replaces this folder.
# The clock is built with the arenas, which use it.
os_dep = declare_dependency(
  link_with: static_library(
    'os',
    ['environment.c', 'exit.c', 'folder.c', 'signals.c', 'thread.c'],
    dependencies: support_dep,
  ),
  dependencies: [dependency('threads'), cc.find_library('dl'), support_dep],
)
