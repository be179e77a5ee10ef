/* Algebra on one instruction at a time. */
#ifndef CODEGEN_IR_FOLD_H
#define CODEGEN_IR_FOLD_H

#include "codegen/ir/ir.h"

/* Gives a value that is always equal to the instruction: a constant, an older value, or the
 * instruction itself, perhaps rewritten. */
struct ir_value *ir_fold(struct ir_function *function, struct ir_value *value);

static inline bool ir_is_comparison(enum ir_op op)
{
    return op >= IR_EQ && op <= IR_BELOW;
}

/* For EQ to GE: the comparison of integers that is false where this one is true. */
enum ir_op ir_negated(enum ir_op comparison);
/* For EQ to GE: the comparison that takes the operands the other way round. */
enum ir_op ir_mirrored(enum ir_op comparison);

#endif
