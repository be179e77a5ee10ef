/* Keeps longs that only ever hold ints as ints. */
#ifndef CODEGEN_LANES_NARROW_H
#define CODEGEN_LANES_NARROW_H

#include "codegen/ir/ir.h"

/* Leaves the function simplified if it changes it. */
void narrow_phis(struct ir_function *function);

#endif
