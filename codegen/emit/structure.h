/* From the graph of blocks to a tree of statements. */
#ifndef CODEGEN_EMIT_STRUCTURE_H
#define CODEGEN_EMIT_STRUCTURE_H

#include "codegen/emit/plan.h"

/* The function's body, as yet without declarations. Its variables must be planned. */
c_statements structure_function(struct plan *plan);

#endif
