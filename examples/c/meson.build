executable('squares', 'squares.c', dependencies: libbc2cl_dep)
executable('translate', 'translate.c', dependencies: libbc2cl_dep)
