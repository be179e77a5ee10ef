/* The straight-line code of a block. */
#ifndef CODEGEN_EMIT_STATEMENTS_H
#define CODEGEN_EMIT_STATEMENTS_H

#include "codegen/emit/plan.h"

/* All that the block does before it branches: with the copies for its successor's phis, and with
 * its return, unless that is a plain `return;`. */
c_statements statements_of(struct plan *plan, const struct ir_block *block);

/* Whether the last thing that the block does is to raise an exception. */
bool statements_raise(const struct ir_block *block);

#endif
