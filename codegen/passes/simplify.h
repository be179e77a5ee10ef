/* The clean-up that follows every other pass. */
#ifndef CODEGEN_PASSES_SIMPLIFY_H
#define CODEGEN_PASSES_SIMPLIFY_H

#include "codegen/ir/ir.h"

/* Runs the three steps below until they find nothing more, and leaves the flow analysed and the
 * operands resolved. The function must have no variables. */
void simplify_function(struct ir_function *function);
void simplify_program(struct ir_program *program);

/* Each needs the flow analysed, and says whether it changed anything. */
bool simplify_values(struct ir_function *function);
bool simplify_blocks(struct ir_function *function);
bool remove_dead_code(struct ir_function *function);

#endif
