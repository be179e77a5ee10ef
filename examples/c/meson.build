squares_example = executable('squares', 'squares.c', dependencies: libbc2cl_dep)
