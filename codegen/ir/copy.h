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

/* A copy that may be changed freely. It shares names and positions with the original. */
struct ir_program *ir_copy_program(struct arena *arena, const struct ir_program *original);

#endif
