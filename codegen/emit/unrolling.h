/* PoCL unrolls no loop unless it is asked to. */
#ifndef CODEGEN_EMIT_UNROLLING_H
#define CODEGEN_EMIT_UNROLLING_H

#include "codegen/ir/ir.h"

/* Whether the loop is short, and has a known and small number of rounds. */
bool is_worth_unrolling(const struct ir_function *function, const struct ir_block *header);

#endif
