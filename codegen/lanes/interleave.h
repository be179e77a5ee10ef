/* What a work-item keeps for itself, once several of them share a thread. The function must be the
 * only one that uses this state. */
#ifndef CODEGEN_LANES_INTERLEAVE_H
#define CODEGEN_LANES_INTERLEAVE_H

#include "codegen/ir/ir.h"

/* Turns the pending exception into values, and so too the private memories that are only accessed
 * at constant indices. Values can be found to be the same in all lanes, and memory cannot. */
void promote_private_state(const struct ir_program *program, struct ir_function *function);

/* Gives each of so many lanes its own elements of the private memories, next to its neighbours'. */
void interleave_private_memory(struct ir_program *program, struct ir_function *function,
                               uint32_t lanes);

#endif
