emit_preludes = []
foreach name : ['atomics', 'double_bits', 'prelude', 'soft_floats', 'soft_vectors', 'vectors']
  emit_preludes += custom_target(
    name,
    input: ['quote.sed', name + '.cl'],
    output: name + '.inc',
    command: [find_program('sed'), '-f', '@INPUT@'],
    capture: true,
  )
endforeach

emit_sources = [
  emit_preludes,
  files(
    'cases.c',
    'coalesce.c',
    'conditions.c',
    'counters.c',
    'declare.c',
    'emit.c',
    'expressions.c',
    'interface.c',
    'joins.c',
    'layout.c',
    'lifetimes.c',
    'lines.c',
    'literals.c',
    'names.c',
    'nesting.c',
    'plan.c',
    'prelude.c',
    'print.c',
    'repeats.c',
    'reserved.c',
    'statements.c',
    'structure.c',
    'syntax.c',
    'template.c',
    'unrolling.c',
    'vectors.c',
  ),
]
