/* Copying code. The original is only read, and its flow must be analysed. */
#ifndef CODEGEN_IR_COPY_H
#define CODEGEN_IR_COPY_H

#include "codegen/ir/ir.h"

/* An instruction like the original, with no operands and in no block. */
struct ir_value *ir_copy_instruction(struct ir_function *to, const struct ir_value *original);

/* Appends copies of the original's blocks to a function, with the arguments in place of the
 * parameters, and gives the copy of the entry block. */
struct ir_block *ir_copy_body(struct ir_function *to, const struct ir_function *original,
                              ir_values arguments);

/* To connect such a copy: a return, or an unwind, sets the variables from `first` on and jumps. */
void ir_return_to(struct ir_function *function, struct ir_value *terminator, uint32_t first,
                  struct ir_block *target);
/* And the results at the start of the block, whose call is gone and threw nothing, read them. */
void ir_results_from_variables(struct ir_function *function, struct ir_block *block,
                               uint32_t first);

/* Leaves a function with at most one return, and its flow analysed. */
void ir_unify_returns(struct ir_function *function);

/* A copy for the program, which must have the original's inputs, memories and callees at the same
 * places. The caller adds it to the program. */
struct ir_function *ir_copy_function(const struct ir_program *program,
                                     const struct ir_function *original);

/* A copy that may be changed freely. It shares names and positions with the original. */
struct ir_program *ir_copy_program(struct arena *arena, const struct ir_program *original);

#endif
