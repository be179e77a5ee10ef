/* Brings loops into the form that turns.h needs. */
#ifndef CODEGEN_LANES_LOOPS_H
#define CODEGEN_LANES_LOOPS_H

#include "codegen/ir/ir.h"

/* Afterwards each loop has one block that enters it and one that goes round again, and both only
 * jump. Each edge out of a loop leads to a block of its own, whose phis take all that is used
 * beyond it. The flow must be analysed and reducible, and is left analysed. */
void regularise_loops(struct ir_function *function);

#endif
