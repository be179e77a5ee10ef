/* From analysed methods to a program of scalars and memories. */
#ifndef CODEGEN_OBJECTS_LOWER_H
#define CODEGEN_OBJECTS_LOWER_H

#include "codegen/diagnostics/faults.h"
#include "codegen/ir/sizes.h"
#include "codegen/objects/analysis.h"

typedef VEC(struct parameter) parameter_list;

/* The handles of a cell that holds values in place, with their fields in buffers alongside. */
struct value_column {
    const struct ir_memory *handles;
    const char *key;
};

struct lowered {
    struct ir_program *program; /* simplified, and perhaps recursive */
    parameter_list parameters;  /* not yet marked as read or written */
    struct faults faults;
    ir_sizes sizes;
    VEC(struct value_column) value_columns; /* those that could do otherwise */
};

/* What earlier tries have found out about the lowered program. Both are sets of keys. */
struct lowering_choices {
    struct map unbounded; /* allocations, which get fixed room */
    struct map contended; /* cells, whose values go to the shared heap */
};

/* Returns false if the analysis has found problems. */
bool lower_kernel(struct analysis *analysis, uint32_t recursion_limit,
                  const struct lowering_choices *choices, struct lowered *lowered);

#endif
