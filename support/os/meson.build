# The headers here are the interface to the operating system, and windows/ and posix/ each implement
# it. linux/ has what Linux offers beyond POSIX.
is_windows = host_machine.system() == 'windows'
is_linux = host_machine.system() == 'linux'

os_sources = files('folder_trim.c', 'gate.c', 'thread_count.c')
foreach name : ['clock', 'environment', 'folder', 'library', 'path', 'place', 'signals', 'thread']
  os_sources += files((is_windows ? 'windows' : 'posix') / name + '.c')
endforeach

if is_windows
  os_sources += files('windows/access.c', 'windows/exit.c', 'windows/hardware.c', 'windows/wide.c')
  os_sources += files('exit_delay.c', 'no_containment.c', 'no_huge_pages.c')
elif is_linux and get_option('linux_extras')
  foreach name : ['exit', 'hardware', 'imports', 'linker', 'pages', 'process', 'signals']
    os_sources += files('linux' / name + '.c')
  endforeach
else
  os_sources += files('exit_delay.c', 'no_containment.c', 'no_huge_pages.c', 'posix/plain.c')
endif

# Only the command needs these.
if is_windows
  command_os_sources = files('windows/console.c', 'windows/file.c')
  system_dep = declare_dependency(
    compile_args: '-DWIN32_LEAN_AND_MEAN',
    link_args: ['-ladvapi32', '-lcfgmgr32', '-lshell32', '-lshlwapi'],
  )
else
  command_os_sources = files('posix/console.c', 'posix/file.c')
  system_dep = declare_dependency(
    dependencies: [dependency('threads'), cc.find_library('dl', required: is_linux)],
    compile_args: host_machine.system() == 'darwin' ? '-Dst_mtim=st_mtimespec' : [],
    # Contexts and threads last as long as the process, so the code must too. macOS never unloads a
    # library that has thread-local variables, and for Windows there is windows/library.c.
    link_args: is_linux ? '-Wl,-z,nodelete' : [],
  )
endif

os_dep = declare_dependency(
  link_with: static_library(
    'os',
    [os_sources, command_os_sources],
    dependencies: [support_dep, system_dep],
  ),
  dependencies: [support_dep, system_dep],
)
