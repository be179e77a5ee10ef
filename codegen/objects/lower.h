/* From analysed methods to a program of scalars and memories. */
#ifndef CODEGEN_OBJECTS_LOWER_H
#define CODEGEN_OBJECTS_LOWER_H

#include "codegen/diagnostics/faults.h"
#include "codegen/ir/sizes.h"
#include "codegen/objects/analysis.h"

typedef VEC(struct parameter) parameter_list;

struct lowered {
    struct ir_program *program; /* simplified, and perhaps recursive */
    parameter_list parameters;  /* not yet marked as read or written */
    struct faults faults;
    ir_sizes sizes;
};

/* Returns false if the analysis has found problems. */
/* `unbounded` has the keys of the allocations that an earlier try found to have no bound. */
bool lower_kernel(struct analysis *analysis, uint32_t recursion_limit,
                  const struct map *unbounded, struct lowered *lowered);

#endif
